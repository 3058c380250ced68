#include "volume/volume.h"

namespace bdg {

Box Volume::underCeiling(Box box, const Int3& step) const {
  if (!isUnlimited()) return box;
  const Int top = bounds().roundedOut(step).high.z;
  box.low.z = std::min(box.low.z, top - step.z);
  box.high.z = std::min(box.high.z, top);
  return box;
}

}  // namespace bdg
