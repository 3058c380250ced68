#include "render/geometry.h"

namespace bdg {
namespace {

constexpr size_t kVec4 = 16;
/// How many vectors each instance has before its colour, before its lattice, and in all.
constexpr size_t kBeforeColor = 4, kBeforeLattice = 5, kWithLattice = 7;

size_t bytesOf(const val& array) { return array["byteLength"].as<size_t>(); }

void point(GLuint attribute, GLint components, size_t offset, size_t stride = 0) {
  glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(attribute, components, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                        reinterpret_cast<const void*>(offset));
}

/// The attributes from `first` to `last` are interleaved, from `offset` on.
void pointPerInstance(GLuint first, GLuint last, size_t offset) {
  for (GLuint attribute = first; attribute <= last; ++attribute) {
    point(attribute, 4, offset + (attribute - first) * kVec4, (last - first + 1) * kVec4);
    glVertexAttribDivisor(attribute, 1);
  }
}

void allocate(GLenum target, GLuint buffer, size_t bytes, GLenum usage) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(bytes), nullptr, usage);
}

}  // namespace

GpuMesh::GpuMesh(const val& mesh) {
  const val positions = mesh["positions"];
  const val normals = mesh["normals"];
  if (normals.as<bool>()) normalsAt_ = bytesOf(positions);
  const val colors = mesh["colors"];
  if (colors.as<bool>()) colorsAt_ = bytesOf(positions) + normalsAt_;
  allocate(GL_ARRAY_BUFFER, vertices_, bytesOf(positions) + normalsAt_ + (colorsAt_ > 0 ? bytesOf(colors) : 0),
           GL_STATIC_DRAW);
  gl::upload(GL_ARRAY_BUFFER, 0, positions);
  if (normalsAt_ > 0) gl::upload(GL_ARRAY_BUFFER, normalsAt_, normals);
  if (colorsAt_ > 0) gl::upload(GL_ARRAY_BUFFER, colorsAt_, colors);

  const val indices = mesh["indices"];
  whole_.count = indices["length"].as<GLsizei>();
  const gl::VertexArray scratch;  // Or the one that is bound, which may be the host's, would get these indices.
  glBindVertexArray(scratch);
  allocate(GL_ELEMENT_ARRAY_BUFFER, indices_, bytesOf(indices), GL_STATIC_DRAW);
  gl::upload(GL_ELEMENT_ARRAY_BUFFER, 0, indices);
}

void GpuMesh::attach() const {
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  point(gl::kCorner, 3, 0);
  if (normalsAt_ > 0) point(gl::kNormal, 3, normalsAt_);
  if (colorsAt_ > 0) point(gl::kTint, 4, colorsAt_);
}

GpuInstances::GpuInstances(const GpuMesh& mesh, size_t capacity, bool hasLattices, GLenum usage)
    : capacity_(capacity), hasLattices_(hasLattices) {
  glBindVertexArray(array_);
  mesh.attach();
  const size_t row = kVec4 * capacity;
  allocate(GL_ARRAY_BUFFER, buffer_, row * (hasLattices ? kWithLattice : kBeforeLattice), usage);
  pointPerInstance(gl::kX, gl::kCentre, 0);
  pointPerInstance(gl::kColor, gl::kColor, row * kBeforeColor);
  if (hasLattices) pointPerInstance(gl::kSpan, gl::kTraits, row * kBeforeLattice);
}

void GpuInstances::upload(const val& source) {
  count_ = source["count"].as<GLsizei>();
  uploadColors(source);
  gl::upload(GL_ARRAY_BUFFER, 0, source["matrices"]);
  if (hasLattices_) gl::upload(GL_ARRAY_BUFFER, kVec4 * capacity_ * kBeforeLattice, source["lattice"]);
}

void GpuInstances::uploadColors(const val& source) const {
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl::upload(GL_ARRAY_BUFFER, kVec4 * capacity_ * kBeforeColor, source["colors"]);
}

void GpuInstances::draw(const IndexRange& range) const {
  glBindVertexArray(array_);
  glDrawElementsInstanced(range.primitive, range.count, GL_UNSIGNED_INT,
                          reinterpret_cast<const void*>(range.offset * sizeof(GLuint)), count_);
}

}  // namespace bdg
