#pragma once

#include "tiles/instances.h"

namespace bdg {

/// Which of a tile's children replaces an instance.
using Slot = uint16_t;
inline constexpr Slot kNoSlot = 0xFFFF;

/// A rectangle in a plane of the lattice.
struct Face {
  Box box;  ///< Flat along `axis`.
  uint8_t axis = 0;
  bool facesForward = true;  ///< East, north or up.
  bool isSlice = false;
  bool isStep = false;  ///< It is only a step in a roof or a floor, as over hills. It gets no rim.
  Slot slot = kNoSlot;
};

/// The axis along which a wall ranges.
constexpr int alongWall(int axis) { return 1 - axis; }

/// How finely a shell's faces are made.
struct FaceScale {
  Int3 longest{};       ///< Beyond this, the Earth's curve or the rounding of floats would show.
  int lineLevel = 0;    ///< The finest level whose lines are drawn on them.
  Int tallestStep = 0;  ///< A step up to this height is drawn as part of the slope that it stands for.
};

/// Joins faces that are alike and meet edge to edge along an axis, up to a length.
void mergeAlong(std::vector<Face>& faces, int axis, Int longest);

/// Writes `piece`, which is all or part of `face`, as one of the instances. It leaves the colour.
void writeFace(const Face& face, const Box& piece, const FaceScale& scale, const Instances& into, size_t index);

/// Differs for faces that look different.
uint64_t signatureOf(const Face& face);

/// Cuts what is too long, and writes the rest as it is. If `slots` is given, it gets each instance's.
Instances toInstances(std::span<const Face> faces, const FaceScale& scale, const Color& color,
                      std::vector<Slot>* slots = nullptr);

}  // namespace bdg
