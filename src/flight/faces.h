#pragma once

#include <map>

#include "flight/sweep.h"
#include "polygon/outline.h"

namespace bdg {

/// Some outlines cut the plane into faces. For each set of them that holds a face, by their places in the list: the
/// shares of a sweep at which the aircraft is over such a face. The empty set stands for all that is outside.
using Faces = std::map<std::vector<uint32_t>, Intervals>;

/// When two outlines that are a hair apart have one border. No face is found between such.
enum class Borders : uint8_t {
  /// Within what holding a vertex in a double explains: 2 µm.
  Exact,
  /// Within what geodesics are known to: 0.25 mm. Also where both have seven decimals of a degree or fewer, which is
  /// all that an autopilot holds, and that rounding can have taken a vertex of one off a slanting edge of the other.
  Rounded,
};

Steps findFaces(std::span<const Outline* const> outlines, const Sweep& sweep, Borders borders, Faces& faces);

}  // namespace bdg
