#pragma once

#include <map>

#include "flight/sweep.h"
#include "polygon/outline.h"

namespace bdg {

/// Some outlines cut the plane into faces. For each set of them that holds a face, by their places in the list: the
/// shares of a sweep at which the aircraft is over such a face. The empty set stands for all that is outside.
using Faces = std::map<std::vector<uint32_t>, Intervals>;

/// A face less than 2 cm wide is not found, so outlines whose common border is rounded differently still meet.
Steps findFaces(std::span<const Outline* const> outlines, const Sweep& sweep, Faces& faces);

}  // namespace bdg
