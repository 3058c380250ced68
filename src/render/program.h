#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <span>

#include "render/gl.h"

namespace bdg {

/// Every way in which something is drawn.
enum class Technique : uint8_t {
  Globe,
  Mesh,
  Nearest,
  Shell,
  Fill,
  Edges,
  Highlight,
  Composite,
  Compass,
};
inline constexpr size_t kTechniques = static_cast<size_t>(Technique::Compass) + 1;

/// A technique's files from shaders/, behind the viewer's preludes.
class Program {
 public:
  /// Throws if the driver refuses it.
  explicit Program(Technique technique);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }

  // It must be in use. A uniform that it does not have is passed over.
  void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
  void set(const char* uniform, float value) const { glUniform1f(find(uniform), value); }
  void set(const char* uniform, const glm::vec2& v) const { glUniform2f(find(uniform), v.x, v.y); }
  void set(const char* uniform, const glm::vec3& v) const { glUniform3f(find(uniform), v.x, v.y, v.z); }
  void set(const char* uniform, const glm::vec4& v) const { glUniform4f(find(uniform), v.x, v.y, v.z, v.w); }
  void set(const char* uniform, const glm::mat3& m) const { glUniformMatrix3fv(find(uniform), 1, GL_FALSE, &m[0].x); }
  void set(const char* uniform, std::span<const glm::vec4> array) const {
    glUniform4fv(find(uniform), static_cast<GLsizei>(array.size()), &array[0].x);
  }

 private:
  [[nodiscard]] GLint find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

  GLuint name_;
};

}  // namespace bdg
