#pragma once

#include "base/steps.h"
#include "volume/combined.h"

namespace bdg {

/// Makes a combined volume, and then another whenever members change. Its steps put the members in order of place,
/// and make them err the right way. It is keep-in if all that it includes are.
class Combination final : public SteppedTask {
 public:
  /// How many members each `Operand` has. They are numbered right through.
  Combination(const std::array<uint32_t, kOperands.size()>& counts, bool isRestricted);

  /// Before the first step, each member is set once. Afterwards, a change costs the logarithm of their number.
  void set(uint32_t index, Member member);

  [[nodiscard]] const Member& at(uint32_t index) const;

  /// Once it is done. Null if nothing has changed since the last.
  [[nodiscard]] VolumeRef nextVolume();
  /// Of the last.
  [[nodiscard]] Role role() const { return role_; }
  /// Whether some members would have to err against their own role.
  [[nodiscard]] bool turnsRoles() const;

 private:
  Steps run() override;
  Steps arrange(Operand operand);
  Steps settleRole();
  [[nodiscard]] size_t treeOf(uint32_t index) const {
    return std::ranges::upper_bound(starts_, index) - starts_.begin() - 1;
  }
  [[nodiscard]] uint32_t firstOf(Operand operand) const { return starts_[static_cast<size_t>(operand)]; }

  std::array<uint32_t, kOperands.size() + 1> starts_{};
  std::vector<Member> waiting_;  ///< By number, until they have slots.
  std::vector<uint32_t> slots_;
  CombinedVolume::Members members_;
  Role role_ = Role::KeepOut;
  bool hasChanged_ = true;
  size_t moved_ = 0;  ///< Members that have left the place by which they got their slot.
};

}  // namespace bdg
