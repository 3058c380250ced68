#pragma once

// Volumes on their way to another instance of the module.

#include "base/bytes.h"
#include "volume/volume.h"

namespace bdg {

/// Without the samples of the ground.
void writeVolume(ByteWriter& out, const Volume& volume);
VolumeRef readVolume(ByteReader& in);

/// The ground that a volume's cells in a box need, in columns `step` ticks wide or wider.
void writeGround(ByteWriter& out, const Volume& volume, const Box& box, Int step);
/// The volume on that ground.
VolumeRef readGround(ByteReader& in, const VolumeRef& volume);

}  // namespace bdg
