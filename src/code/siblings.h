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
    const uint32_t column = rank / split_.z;
    const uint32_t layer = rank % split_.z;
    const glm::u32vec3 digit = rowFirst_ ? glm::u32vec3(column % split_.x, column / split_.x, layer)
                                         : glm::u32vec3(column / split_.y, column % split_.y, layer);
    const Int3 away = awayFromOrigin(parent.index) * split_ + digit;
    return {intoOctant(away, glm::lessThan(parent.index, Int3(0))), parent.level + 1, parent.hasHeight};
  }

  /// Turns the `awayFromOrigin` of a child into that of its parent, and returns the child's rank.
  uint32_t ascend(glm::u32vec3& away) const {
    const glm::u32vec3 digit = away % split_;
    away /= split_;
    const uint32_t column = rowFirst_ ? digit.y * split_.x + digit.x : digit.x * split_.y + digit.y;
    return column * split_.z + digit.z;
  }

 private:
  glm::u32vec3 split_;
  bool rowFirst_;
};

}  // namespace bdg
