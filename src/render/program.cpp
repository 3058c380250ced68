#include "render/program.h"

#include <array>

#include "base/error.h"
#include "render/glsl.h"

namespace bdg {
namespace {

using namespace glsl;

constexpr const char* kHead = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
constexpr const char* kTranslucent = "#define TRANSLUCENT\n";

/// In the order of `gl::Attribute`.
constexpr std::array kAttributes{"a_corner", "a_normal", "a_x",    "a_y",     "a_z",
                                 "a_centre", "a_color",  "a_span", "a_traits"};

struct Recipe {
  const char* define;
  const char* vertex;
  const char* fragment;
  const char* moreFragment = "";
};

/// In the order of `Technique`.
constexpr std::array<Recipe, kTechniques> kRecipes{{
    {"", kScreen, kGlobe},
    {"", kMesh, kMeshShading},
    {"#define NEAREST\n", kFace, kNearest},
    {kTranslucent, kFace, kNearest, kShell},
    {kTranslucent, kBox, kBoxFill},
    {kTranslucent, kBox, kBoxEdges},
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

Program::Program(Technique technique) : name_(glCreateProgram()) {
  const auto& [define, vertex, fragment, moreFragment] = kRecipes[static_cast<size_t>(technique)];
  const bool isInstanced = vertex != kScreen;
  const std::array shaders{
      attach(name_, GL_VERTEX_SHADER, {kHead, define, kVertexPrelude, isInstanced ? kInstance : "", vertex}),
      attach(name_, GL_FRAGMENT_SHADER,
             {kHead, define, kFragmentPrelude, isInstanced ? kAppearance : "", fragment, moreFragment}),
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

}  // namespace bdg
