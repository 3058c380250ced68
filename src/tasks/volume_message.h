#pragma once

// Volumes on their way to another instance of the module.

#include "base/bytes.h"
#include "volume/volume.h"

namespace bdg {

void writeVolume(ByteWriter& out, const Volume& volume);
VolumeRef readVolume(ByteReader& in);

}  // namespace bdg
