#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <span>
#include <tuple>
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

/// A technique's files from shaders/, behind the preludes of shaders/viewer/.
class Program {
 public:
  /// It draws only tiles with these traits. Throws if the driver refuses it.
  Program(Technique technique, bool isOnMap, uint8_t traits);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }

  // It must be in use. A uniform is named by a literal, and passed over if the program does not have it.
  void set(const char* uniform, int value) const;
  void set(const char* uniform, float value) const;
  void set(const char* uniform, const glm::vec2& v) const;
  void set(const char* uniform, const glm::vec3& v) const;
  void set(const char* uniform, const glm::vec4& v) const;
  void set(const char* uniform, const glm::mat3& m) const;
  void set(const char* uniform, const glm::mat4& m) const;
  void set(const char* uniform, const glm::mat4x3& m) const;
  void set(const char* uniform, std::span<const glm::vec4> array) const;

 private:
  struct Uniform {
    const char* name;
    GLint location;
    std::array<std::byte, sizeof(glm::mat4)> value{};  ///< Zeros at first, as in WebGL.
  };

  [[nodiscard]] Uniform& find(const char* name) const;
  /// Calls `send(location)`, unless the uniform has this value already.
  void update(const char* name, const auto& value, auto&& send) const;

  GLuint name_;
  mutable std::vector<Uniform> uniforms_;
};

/// Each is compiled when it is first used.
class Programs {
 public:
  /// Also gives it the uniforms of the projection.
  const Program& use(Technique technique, const Projection& projection, double pixelRatio, uint8_t traits = 0);

  /// Runs the program in use once for each pixel of the viewport.
  void fillViewport() const;

 private:
  std::map<std::tuple<Technique, bool, uint8_t>, Program> programs_;
  gl::VertexArray noVertices_;
};

}  // namespace bdg
