// The renderer and the camera control, as web/viewer/native.ts declares it.

#include "bindings/guard.h"
#include "bindings/values.h"
#include "render/navigator.h"
#include "render/renderer.h"

namespace bdg {
namespace {

/// `bounds` is west, south, east, north, bottom and top, zone after zone.
void frame(Navigator& self, const val& bounds, double heading, double pitch) {
  const std::vector<double> in = toVector<double>(bounds);
  std::vector<OrientedBox> boxes;
  for (size_t i = 0; i < in.size(); i += 6) {
    const double east = in[i + 2] < in[i] ? in[i + 2] + 360 : in[i + 2];
    boxes.push_back(OrientedBox::around({in[i], in[i + 1], in[i + 4]}, {east, in[i + 3], in[i + 5]}));
  }
  self.frame(boxes, heading, pitch);
}

void grab(Navigator& self, glm::dvec2 pixel, const val& thing) {
  self.grab(pixel, thing.isUndefined() ? std::nullopt : std::optional(thing.as<Position>()));
}

}  // namespace

bool freeCaches() { return false; }

EMSCRIPTEN_BINDINGS(viewer) {
  using emscripten::value_array;
  using emscripten::value_object;
  value_array<Vec3>("Vec3").element(&Vec3::x).element(&Vec3::y).element(&Vec3::z);
  value_array<Position>("Position").element(&Position::lon).element(&Position::lat).element(&Position::height);
  value_object<glm::dvec2>("Pixel").field("x", &glm::dvec2::x).field("y", &glm::dvec2::y);
  value_object<Ray>("Ray").field("origin", &Ray::origin).field("direction", &Ray::direction);
  value_object<Pose>("Pose")
      .field("position", &Pose::position)
      .field("heading", &Pose::heading)
      .field("pitch", &Pose::pitch)
      .field("orthographicHeight", &Pose::orthographicHeight);
  value_object<Camera>("Camera")
      .field("position", &Camera::position)
      .field("direction", &Camera::direction)
      .field("up", &Camera::up)
      .field("width", &Camera::width)
      .field("height", &Camera::height)
      .field("fovY", &Camera::fovY)
      .field("orthographicHeight", &Camera::orthographicHeight);
  value_array<glm::vec4>("Rgba")
      .element(&glm::vec4::x)
      .element(&glm::vec4::y)
      .element(&glm::vec4::z)
      .element(&glm::vec4::w);
  value_object<Look>("Look")
      .field("fill", &Look::fill)
      .field("edges", &Look::edges)
      .field("opacity", &Look::opacity)
      .field("edgeFadeDistance", &Look::edgeFadeDistance)
      .field("edgeColor", &Look::edgeColor)
      .field("background", &Look::background)
      .field("globe", &Look::globe)
      .field("compass", &Look::compass)
      .field("antialias", &Look::antialias);

  emscripten::function("adopt", &gl::adopt);
  emscripten::class_<Renderer>("Renderer").constructor<const val&>().function("draw", guarded<&Renderer::draw>);

  emscripten::class_<Navigator>("Navigator")
      .constructor()
      .function("pose", &Navigator::pose)
      .function("setPose", &Navigator::setPose)
      .function("resize", &Navigator::resize)
      .function("camera", &Navigator::camera)
      .function("rayAt", &Navigator::rayAt)
      .function("frame", guarded<&frame>)
      .function("grab", &grab)
      .function("pan", &Navigator::pan)
      .function("orbit", &Navigator::orbit)
      .function("zoom", &Navigator::zoom)
      .function("setOrthographic", &Navigator::setOrthographic);
}

}  // namespace bdg
