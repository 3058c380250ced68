#pragma once

#include <glm/vec4.hpp>

#include "airspace/schedule.h"
#include "volume/volume.h"

namespace bdg {

/// Red, green, blue and alpha, from 0 to 1.
using Color = glm::vec4;

/// Names a zone for as long as its airspace lives. Ids, names and properties stay in JavaScript.
using ZoneHandle = uint32_t;

struct Zone {
  ZoneHandle handle = 0;
  VolumeRef volume;  ///< Null once the zone has been removed.
  OrientedBox bounds;
  Schedule schedule;
  bool isVisible = true;

  std::vector<Color> palette{Color(1)};  ///< By `Span::paletteIndex`.
  uint32_t paletteVersion = 1;
};

using ZoneRef = std::shared_ptr<const Zone>;

}  // namespace bdg
