#pragma once

#include "polygon/outline.h"

namespace bdg {

/// The pieces of `edges`, near `window`, that have the outside on a side. Where parts overlap or abut, or a ring
/// crosses itself, some edges run through the inside and bound nothing.
std::vector<Edge> exposedPieces(const Outline& outline, const std::vector<Edge>& edges, const Rect& window);

}  // namespace bdg
