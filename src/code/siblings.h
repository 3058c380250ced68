#pragma once

#include "code/digits.h"

namespace bdg {

/// Ranks the children of one parent from 0, in the order of their codes.
class Siblings {
 public:
  /// `level` is that of the children, from 2 to 10.
  Siblings(int level, bool hasHeight) : split_(splitOf(level)), rowFirst_(isZOrdered(level)) {
    if (!hasHeight) split_.z = 1;
  }

  [[nodiscard]] uint32_t count() const { return split_.x * split_.y * split_.z; }

  [[nodiscard]] Cell childOf(const Cell& parent, uint32_t rank) const {
    const Int3& index = parent.index;
    const Int3 away = childOf(awayFromOrigin(index), rank);
    return {intoOctant(away, {index.x < 0, index.y < 0, index.z < 0}), parent.level + 1, parent.hasHeight};
  }

  /// Turns the `awayFromOrigin` of a parent into that of a child.
  template <int Level>
  static void descend(glm::u32vec3& away, uint32_t rank, bool hasHeight) {
    away = hasHeight ? Siblings(Level, true).childOf(away, rank) : Siblings(Level, false).childOf(away, rank);
  }

  /// Turns the `awayFromOrigin` of a child into that of its parent, and returns the child's rank.
  template <int Level>
  static uint32_t ascend(glm::u32vec3& away, bool hasHeight) {
    constexpr glm::u32vec3 kSplit(splitOf(Level));
    const glm::u32vec3 digit = away % kSplit;
    away /= kSplit;
    const uint32_t column = isZOrdered(Level) ? digit.y * kSplit.x + digit.x : digit.x * kSplit.y + digit.y;
    return hasHeight ? column * kSplit.z + digit.z : column;
  }

 private:
  [[nodiscard, gnu::always_inline]] glm::u32vec3 childOf(const glm::u32vec3& away, uint32_t rank) const {
    const uint32_t column = rank / split_.z;
    const uint32_t x = rowFirst_ ? column % split_.x : column / split_.y;
    const uint32_t y = rowFirst_ ? column / split_.x : column % split_.y;
    return away * split_ + glm::u32vec3(x, y, rank % split_.z);
  }

  glm::u32vec3 split_;
  bool rowFirst_;
};

}  // namespace bdg
