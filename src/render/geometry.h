#pragma once

// Meshes and their instances on the GPU. They are read from the JavaScript objects that any renderer would get.

#include "geo/ellipsoid.h"
#include "render/gl.h"

namespace bdg {

using emscripten::val;

/// A stretch of a mesh's indices.
struct IndexRange {
  GLenum primitive = GL_TRIANGLES;
  size_t offset = 0;
  GLsizei count = 0;
};

class GpuMesh {
 public:
  /// `mesh` has `positions`, perhaps `normals` and `colors`, and 32-bit `indices`.
  explicit GpuMesh(const val& mesh);

  [[nodiscard]] IndexRange whole() const { return whole_; }

  /// Joins it to the vertex array that is bound.
  void attach() const;

 private:
  gl::Buffer vertices_, indices_;
  size_t normalsAt_ = 0, colorsAt_ = 0;  ///< 0 if it has none.
  IndexRange whole_;
};

/// Instances of a mesh, laid out as a tile is: the matrices, then the colours, then for faces the lattices.
class GpuInstances {
 public:
  GpuInstances(const GpuMesh& mesh, size_t capacity, bool hasLattices, GLenum usage);

  [[nodiscard]] size_t capacity() const { return capacity_; }
  [[nodiscard]] bool hasLattices() const { return hasLattices_; }

  /// `source` has a `count` that fits, and the arrays of a tile.
  void upload(const val& source);
  void uploadColors(const val& source) const;

  void draw(const IndexRange& range) const;

 private:
  gl::Buffer buffer_;
  gl::VertexArray array_;
  size_t capacity_;
  bool hasLattices_;
  GLsizei count_ = 0;
};

}  // namespace bdg
