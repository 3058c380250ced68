#include "code/cell_key.h"

namespace bdg {
namespace {

// The fields of a level-1 cell, in the order of its code: south, below, column, row and layer.
constexpr int kSouthShift = 18;
constexpr int kBelowShift = 17;
constexpr int kColumnShift = 11;
constexpr int kRowShift = 6;

uint32_t packLevel1(const Int3& index) {
  const glm::u32vec3 away = awayFromOrigin(index);
  const auto column = static_cast<uint32_t>(index.x + kColumnsPerSide);
  return uint32_t{index.y < 0} << kSouthShift | uint32_t{index.z < 0} << kBelowShift | column << kColumnShift |
         away.y << kRowShift | away.z;
}

Int3 unpackLevel1(uint32_t bits) {
  const Int3 fields((bits >> kColumnShift & 0x3F) - kColumnsPerSide, bits >> kRowShift & 0x1F, bits & 0x3F);
  return intoOctant(fields, {false, bits >> kSouthShift & 1, bits >> kBelowShift & 1});
}

}  // namespace

CellKey::CellKey(const Cell& cell) : bits_(Bits{cell.hasHeight} << kHeightShift) {
  const Int3 index = cell.wrapped().index;
  glm::u32vec3 away = awayFromOrigin(index);
  for (int level = cell.level; level > 1; --level) {
    bits_ |= Bits{Siblings(level, cell.hasHeight).ascend(away) + 1} << shiftOf(level);
  }
  bits_ |= Bits{packLevel1(intoOctant(away, glm::lessThan(index, Int3(0))))} << shiftOf(1);
}

Cell CellKey::cell() const {
  Cell found{unpackLevel1(static_cast<uint32_t>(bits_ >> shiftOf(1))), 1, hasHeight()};
  for (int finer = 2, last = level(); finer <= last; ++finer) {
    found = Siblings(finer, found.hasHeight).childOf(found, rankAt(finer));
  }
  return found;
}

}  // namespace bdg
