#include "volume/volume.h"

#include "cells/cell_volume.h"
#include "flight/corridor.h"
#include "volume/prism.h"

namespace bdg {

Box Volume::underCeiling(Box box, const Int3& step) const {
  if (!isUnlimited()) return box;
  const Int top = bounds().roundedOut(step).high.z;
  box.low.z = std::min(box.low.z, top - step.z);
  box.high.z = std::min(box.high.z, top);
  return box;
}

VolumeRef readVolume(ByteReader& in) {
  switch (in.read<VolumeKind>()) {
    case VolumeKind::Prism:
      return Prism::read(in);
    case VolumeKind::Corridor:
      return Corridor::read(in);
    case VolumeKind::Cells:
      return CellVolume::read(in);
  }
  return nullptr;
}

}  // namespace bdg
