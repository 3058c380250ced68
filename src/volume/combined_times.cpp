// A combined volume whose members count at some times only.

#include "volume/combined.h"

namespace bdg {

VolumeRef CombinedVolume::withPermitsOnlyIf(const std::function<bool(const Schedule&)>& isActive) const {
  Members members = members_;
  bool hasChanged = false;
  for (const Operand operand : kOperands) {
    VolumeTree& tree = members[operand];
    for (const uint32_t slot : tree.slotsWith(&VolumeTree::Summary::hasCombined)) {
      Member member = tree.at(slot);
      member.volume = asCombined(*member.volume)->withPermitsOnlyIf(isActive);
      if (!member.volume) continue;
      tree.set(slot, std::move(member));
      hasChanged = true;
    }
    if (roleOf(operand, role()) == Role::KeepIn) {
      for (const uint32_t slot : tree.slotsWith(&VolumeTree::Summary::hasScheduled)) {
        if (isActive(*tree.at(slot).schedule)) continue;
        tree.set(slot, {});
        hasChanged = true;
      }
    }
    tree.refit();
  }
  return hasChanged ? std::make_shared<CombinedVolume>(std::move(members), role(), bounds_, extent_) : nullptr;
}

}  // namespace bdg
