#pragma once

#include "airspace/zone.h"
#include "tiles/buffer.h"

namespace bdg {

/// One SIMD register: v128 in WebAssembly.
using Float4 = float __attribute__((vector_size(16)));

inline Float4 toFloat4(const Vec3& v, float w = 0) {
  return Float4{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), w};
}
inline Float4 toFloat4(const Color& c) { return Float4{c.r, c.g, c.b, c.a}; }
inline Vec3 toVec3(const Float4& v) { return {v[0], v[1], v[2]}; }

/// Column-major, from the cube [-0.5, 0.5]³ to Earth-fixed axes, relative to an origin.
struct Matrix {
  Float4 x, y, z, centre;
};

/// What a shader needs to draw the lattice on a face. docs/renderers.md describes it for users.
struct FaceLattice {
  float u, v;          ///< At the corner (-0.5, -0.5), in cells of `level`, less a whole number of coarser cells.
  float uSpan, vSpan;  ///< From that corner to the opposite one.
  float taper;         ///< The matrix's x axis is this much longer at y = 0.5 than at y = -0.5, as a share.
  float bend;          ///< Layers thicken upward: v grows as t + bend · t · (1 - t), with t from 0 to 1.
  float level;         ///< The finest whose lines to draw.
  float flags;         ///< The axis of the normal (0 east, 1 north, 2 up), plus `FaceFlag`s.
};

enum FaceFlag : uint8_t { kRimBelow = 4, kRimAbove = 8, kSlice = 16, kStep = 32 };

enum class Shape : uint8_t { Box, Face };

/// What a renderer uploads: all the matrices, then the colours, then for faces the lattices, in one buffer.
struct Instances {
  Shape shape = Shape::Box;
  uint32_t count = 0;
  Vec3 origin{};
  Buffer buffer;
  std::vector<uint32_t> paletteIndexes;  ///< Each one's place in its zone's palette. Empty if they are all 0.

  static Instances allocate(Shape shape, size_t count, const Vec3& origin) {
    Instances instances{shape, static_cast<uint32_t>(count), origin};
    instances.buffer = Buffer(instances.byteSize());
    return instances;
  }

  [[nodiscard]] size_t byteSize() const {
    return count * (sizeof(Matrix) + sizeof(Float4) + (shape == Shape::Face ? sizeof(FaceLattice) : 0));
  }

  [[nodiscard]] std::span<Matrix> matrices() const { return {reinterpret_cast<Matrix*>(buffer.bytes().data()), count}; }
  [[nodiscard]] std::span<Float4> colors() const {
    return {reinterpret_cast<Float4*>(matrices().data() + count), count};
  }
  [[nodiscard]] std::span<FaceLattice> lattices() const {
    return {reinterpret_cast<FaceLattice*>(colors().data() + count), shape == Shape::Face ? count : 0};
  }

  /// Copies `size` instances of the same shape, and moves them to this origin.
  void copy(uint32_t to, const Instances& source, uint32_t from, uint32_t size);

  /// All but the buffer.
  void write(ByteWriter& out) const;
  static Instances read(ByteReader& in);

  void paint(uint32_t from, uint32_t size, std::span<const Color> palette) const;
};

/// The origin for the instances in a box.
inline Vec3 middleOf(const Box& box) { return toEarthFixed(toPosition(box.low + box.size() / Int{2})); }

}  // namespace bdg
