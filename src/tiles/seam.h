#pragma once

#include "tiles/face.h"

namespace bdg {

/// The walls that close a shell between its tiles.
///
/// A tile cannot know at what level its neighbours will be drawn, so it leaves out the walls on the sides of its
/// slots, and lists instead the borders where its solid meets them. Given the borders of all that is drawn, those that
/// face each other cancel, and what is left is wall. Each wall keeps the `slot` of the border that it comes from.
std::vector<Face> wallsBetween(std::vector<Face> borders);

}  // namespace bdg
