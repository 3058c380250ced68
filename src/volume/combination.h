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

  /// Once it is done. The copy takes changes while this stays in use, and as a task it then settles them in steps.
  [[nodiscard]] std::unique_ptr<Combination> copy() const;

  /// Before the first step, each member is set once. Afterwards, a change costs the logarithm of their number.
  void set(uint32_t index, Member member);

  [[nodiscard]] const Member& at(uint32_t index) const;

  /// Does the part of settling them that follows the number of the members that have been set since the last call.
  void refit();

  /// Drops a few thousand members, and returns whether the rest can go at once. It is of no more use afterwards.
  bool release();

  /// Once it is done. Null if nothing has changed since the last.
  [[nodiscard]] VolumeRef nextVolume();
  /// Once it is done. With no zone left to include, it is that of the last volume.
  [[nodiscard]] Role role();
  /// Whether some members would have to err against their own role.
  [[nodiscard]] bool turnsRoles() const;

 private:
  Steps run() override;
  Steps gather();
  Steps arrange(Operand operand);
  [[nodiscard]] size_t treeOf(uint32_t index) const {
    return std::ranges::upper_bound(starts_, index) - starts_.begin() - 1;
  }
  [[nodiscard]] uint32_t firstOf(Operand operand) const { return starts_[static_cast<size_t>(operand)]; }

  std::array<uint32_t, kOperands.size() + 1> starts_{};
  std::vector<Member> waiting_;  ///< By number, until they have slots.
  std::vector<uint32_t> slots_;  ///< By number.
  CombinedVolume::Members members_;
  Role role_ = Role::KeepOut;
  bool hasChanged_ = true;
  size_t moved_ = 0;  ///< Members that have left the place by which they got their slot.
};

}  // namespace bdg
