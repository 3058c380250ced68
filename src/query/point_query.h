#pragma once

#include "airspace/airspace.h"

namespace bdg {

struct PointQuery {
  double lon = 0, lat = 0;
  std::optional<double> height;  ///< None means any.
  std::optional<int> level;      ///< By the cells of this level. None means by exact geometry.
  std::optional<double> time;    ///< None means any.
};

/// The zones that hold a point, in the order of their handles. Throws on bad input.
std::vector<ZoneHandle> zonesAt(const Airspace& airspace, const PointQuery& query);

}  // namespace bdg
