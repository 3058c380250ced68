#include "cover/volume.h"

#include "cover/prism.h"

namespace bdg {

VolumeRef readVolume(ByteReader& in) {
  switch (in.read<VolumeKind>()) {
    case VolumeKind::Prism:
      return Prism::read(in);
  }
  return nullptr;
}

}  // namespace bdg
