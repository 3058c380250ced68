#include "render/program.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "render/glsl.h"

namespace bdg {
namespace {

using namespace glsl;

constexpr const char* kHead = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
constexpr const char* kTranslucent = "#define TRANSLUCENT\n";

/// In the order of `gl::Attribute`.
constexpr std::array kAttributes{"a_corner", "a_normal", "a_x",    "a_y",      "a_z",
                                 "a_centre", "a_color",  "a_span", "a_traits", "a_tint"};

struct Source {
  const char* define;
  const char* vertex;
  const char* fragment;
  const char* moreFragment = "";
};

/// In the order of `Technique`.
constexpr std::array<Source, static_cast<size_t>(Technique::Compass) + 1> kSources{{
    {"", kScreen, kGlobe},
    {"", kMesh, kMeshShading},
    {"#define NEAREST\n", kFace, kNearest},
    {"#define NEAREST\n", kBox, kNearest},
    {kTranslucent, kFace, kNearest, kShell},
    {kTranslucent, kBox, kNearest, kBoxShading},
    {kTranslucent, kBox, kHighlight},
    {"", kScreen, kComposite},
    {"", kScreen, kCompass},
}};

GLuint attach(GLuint program, GLenum stage, std::initializer_list<const char*> sources) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.begin(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return shader;
}

}  // namespace

Program::Program(Technique technique, bool isOnMap, uint8_t traits) : name_(glCreateProgram()) {
  const auto& [define, vertex, fragment, moreFragment] = kSources[static_cast<size_t>(technique)];
  const bool isInstanced = vertex != kScreen;
  const char* map = isOnMap && isInstanced ? "#define MAP\n" : "";
  const std::string head = kHead + ("#define TRAITS " + std::to_string(traits)) + "\n" + define + map;
  const std::array shaders{
      attach(name_, GL_VERTEX_SHADER, {head.c_str(), kGeodetic, kVertexPrelude, isInstanced ? kInstance : "", vertex}),
      attach(name_, GL_FRAGMENT_SHADER,
             {head.c_str(), kFragmentPrelude, isInstanced ? kAppearance : "", fragment, moreFragment}),
  };
  for (GLuint i = 0; i < kAttributes.size(); ++i) glBindAttribLocation(name_, i, kAttributes[i]);
  glLinkProgram(name_);

  GLint isLinked = 0;
  glGetProgramiv(name_, GL_LINK_STATUS, &isLinked);
  std::array<std::array<char, 512>, 3> logs{};
  for (size_t i = 0; i < shaders.size(); ++i) {
    if (!isLinked) glGetShaderInfoLog(shaders[i], logs[i].size(), nullptr, logs[i].data());
    glDeleteShader(shaders[i]);
  }
  if (isLinked) return;
  glGetProgramInfoLog(name_, logs[2].size(), nullptr, logs[2].data());
  glDeleteProgram(name_);
  fail("render-failed", "The graphics driver refused a shader. ", logs[0].data(), logs[1].data(), logs[2].data());
}

Program::Uniform& Program::find(const char* name) const {
  for (Uniform& uniform : uniforms_) {
    if (uniform.name == name) return uniform;
  }
  return uniforms_.emplace_back(name, glGetUniformLocation(name_, name));
}

void Program::update(const char* name, const auto& value, auto&& send) const {
  Uniform& uniform = find(name);
  const auto bytes = std::as_bytes(std::span(&value, 1));
  if (uniform.location < 0 || std::equal(bytes.begin(), bytes.end(), uniform.value.begin())) return;
  std::ranges::copy(bytes, uniform.value.begin());
  send(uniform.location);
}

void Program::set(const char* uniform, int value) const {
  update(uniform, value, [&](GLint at) { glUniform1i(at, value); });
}

void Program::set(const char* uniform, float value) const {
  update(uniform, value, [&](GLint at) { glUniform1f(at, value); });
}

void Program::set(const char* uniform, const glm::vec2& v) const {
  update(uniform, v, [&](GLint at) { glUniform2f(at, v.x, v.y); });
}

void Program::set(const char* uniform, const glm::vec3& v) const {
  update(uniform, v, [&](GLint at) { glUniform3f(at, v.x, v.y, v.z); });
}

void Program::set(const char* uniform, const glm::vec4& v) const {
  update(uniform, v, [&](GLint at) { glUniform4f(at, v.x, v.y, v.z, v.w); });
}

void Program::set(const char* uniform, const glm::mat3& m) const {
  update(uniform, m, [&](GLint at) { glUniformMatrix3fv(at, 1, GL_FALSE, &m[0].x); });
}

void Program::set(const char* uniform, const glm::mat4& m) const {
  update(uniform, m, [&](GLint at) { glUniformMatrix4fv(at, 1, GL_FALSE, &m[0].x); });
}

void Program::set(const char* uniform, const glm::mat4x3& m) const {
  update(uniform, m, [&](GLint at) { glUniformMatrix4x3fv(at, 1, GL_FALSE, &m[0].x); });
}

void Program::set(const char* uniform, std::span<const glm::vec4> array) const {
  glUniform4fv(find(uniform).location, static_cast<GLsizei>(array.size()), &array[0].x);
}

const Program& Programs::use(Technique technique, const Projection& projection, double pixelRatio, uint8_t traits) {
  const MapUniforms* map = projection.map();
  const Program& program = programs_.try_emplace({technique, map, traits}, technique, map, traits).first->second;
  program.use();
  program.set("u_toView", glm::mat3(projection.toView()));
  program.set("u_toClip", glm::mat4(projection.toClip()));
  program.set("u_logarithmicDepth", glm::vec2(projection.logarithmicDepth()));
  program.set("u_pixelRatio", static_cast<float>(pixelRatio));
  if (map) {
    program.set("u_globeness", map->globeness);
    program.set("u_heightScale", map->heightScale);
    program.set("u_eyeHeight", map->eyeHeight);
    program.set("u_surfaceError", map->surfaceError);
  }
  return program;
}

void Programs::fillViewport() const {
  glBindVertexArray(noVertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace bdg
