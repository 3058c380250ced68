#pragma once

#include "airspace/palette.h"
#include "airspace/schedule.h"
#include "volume/volume.h"

namespace bdg {

/// Names a zone for as long as its airspace lives. Ids, names and properties stay in JavaScript.
using ZoneHandle = uint32_t;

inline constexpr ZoneHandle kNoZone = ~ZoneHandle{0};

struct Zone {
  static constexpr uint32_t kFirstShape = 1;

  ZoneHandle handle = 0;
  VolumeRef volume;                     ///< Null once the zone has been removed.
  uint32_t shapeVersion = kFirstShape;  ///< Goes up whenever `volume` is replaced or removed.
  Schedule schedule;
  Role role = Role::KeepOut;  ///< That of `volume`.
  bool isVisible = true;
  Palette palette;
  uint32_t paletteVersion = 1;

  /// Made anew for each call.
  [[nodiscard]] OrientedBox orientedBounds() const { return toOrientedBox(volume->bounds()); }
};

using ZoneRef = std::shared_ptr<const Zone>;

}  // namespace bdg
