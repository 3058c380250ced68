#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <utility>

#include "geo/projection.h"
#include "render/gl.h"

namespace bdg {

/// Every way in which something is drawn.
enum class Technique : uint8_t {
  Globe,
  Mesh,
  NearestFaces,
  NearestBoxes,
  Faces,
  Boxes,
  Highlight,
  Composite,
  Compass,
};
inline constexpr size_t kTechniques = static_cast<size_t>(Technique::Compass) + 1;

/// A technique's files from shaders/, behind the preludes of shaders/viewer/.
class Program {
 public:
  /// Throws if the driver refuses it.
  Program(Technique technique, bool isOnMap);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }

  // It must be in use. A uniform is named by a literal, and passed over if the program does not have it.
  void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
  void set(const char* uniform, float value) const { glUniform1f(find(uniform), value); }
  void set(const char* uniform, const glm::vec2& v) const { glUniform2f(find(uniform), v.x, v.y); }
  void set(const char* uniform, const glm::vec3& v) const { glUniform3f(find(uniform), v.x, v.y, v.z); }
  void set(const char* uniform, const glm::vec4& v) const { glUniform4f(find(uniform), v.x, v.y, v.z, v.w); }
  void set(const char* uniform, const glm::mat3& m) const { glUniformMatrix3fv(find(uniform), 1, GL_FALSE, &m[0].x); }
  void set(const char* uniform, const glm::mat4& m) const { glUniformMatrix4fv(find(uniform), 1, GL_FALSE, &m[0].x); }
  void set(const char* uniform, const glm::mat4x3& m) const {
    glUniformMatrix4x3fv(find(uniform), 1, GL_FALSE, &m[0].x);
  }
  void set(const char* uniform, std::span<const glm::vec4> array) const {
    glUniform4fv(find(uniform), static_cast<GLsizei>(array.size()), &array[0].x);
  }

 private:
  [[nodiscard]] GLint find(const char* uniform) const;

  GLuint name_;
  mutable std::vector<std::pair<const char*, GLint>> locations_;
};

/// Each is compiled when it is first used.
class Programs {
 public:
  /// Also gives it the uniforms of the projection.
  const Program& use(Technique technique, const Projection& projection, double pixelRatio);

  /// Runs the program in use once for each pixel of the viewport.
  void fillViewport() const;

 private:
  std::array<std::array<std::optional<Program>, kTechniques>, 2> programs_;
  gl::VertexArray noVertices_;
};

}  // namespace bdg
