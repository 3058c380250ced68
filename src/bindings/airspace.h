#pragma once

#include "airspace/airspace.h"
#include "bindings/values.h"
#include "tiles/instances.h"

namespace bdg {

struct AirspaceBinding {
  std::shared_ptr<Airspace> airspace = std::make_shared<Airspace>();  ///< Shared with its views.
};

/// -1 stands for the zone's own default.
Containment containmentOf(const AirspaceBinding& airspace, ZoneHandle zone, int given);

/// West, south, east, north, bottom and top.
val boundsOf(const Volume& volume);

/// From four numbers for each.
std::vector<Color> toColors(const val& rgba);

/// Appends what web/view/tile.ts makes a tile from: its shape, count, address and origin.
void appendRecord(std::vector<double>& records, const Instances& instances);

}  // namespace bdg
