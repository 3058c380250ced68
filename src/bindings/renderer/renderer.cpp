// The renderer and the camera control, as web/viewer/native.ts declares it.

#include "render/renderer.h"

#include <glm/gtc/type_ptr.hpp>

#include "bindings/guard.h"
#include "bindings/values.h"
#include "geo/map_projection.h"
#include "render/backdrop.h"
#include "render/navigator.h"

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

glm::dmat4 toMatrix(const val& numbers) {
  glm::dmat4 matrix(0);
  viewOf(std::span<const double>(glm::value_ptr(matrix), 16)).call<void>("set", numbers);
  return matrix;
}

std::unique_ptr<Projection> projectCamera(const Camera& camera) { return std::make_unique<EarthProjection>(camera); }

std::unique_ptr<Projection> projectWorld(const val& view, const val& projection, const val& origin, glm::dvec2 size,
                                         double logarithmicFar) {
  const glm::dmat4 toWorld = origin.isUndefined() ? glm::dmat4(1) : toLocalWorld(origin.as<Position>());
  return std::make_unique<EarthProjection>(toMatrix(view) * toWorld, toMatrix(projection), size, logarithmicFar);
}

std::unique_ptr<MapProjection> projectMap(const val& map) {
  return std::make_unique<MapProjection>(
      WebMap{toMatrix(map["toClip"]), toMatrix(map["fromPlane"]), toMatrix(map["fromSphere"]),
             map["globeness"].as<double>(), map["far"].as<double>(), map["size"].as<glm::dvec2>(),
             map["centre"].as<Position>(), map["exaggeration"].as<double>(), map["hasWorldCopies"].as<bool>()});
}

Camera cameraOf(const Projection& self) { return self.camera(); }

val lineOfSight(const Projection& self, glm::dvec2 pixel, double depth) {
  return val::array(self.lineOfSight(pixel, depth));
}

bool culls(const Camera& camera) { return !camera.seesAll; }
void setCulls(Camera& camera, bool cull) { camera.seesAll = !cull; }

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
      .field("orthographicHeight", &Camera::orthographicHeight)
      .field("cull", &culls, &setCulls);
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
      .field("edgeColor", &Look::edgeColor);
  value_object<BackdropLook>("BackdropLook")
      .field("background", &BackdropLook::background)
      .field("globe", &BackdropLook::globe)
      .field("compass", &BackdropLook::compass)
      .field("antialias", &BackdropLook::antialias);

  emscripten::function("makeCurrent", &gl::makeCurrent);
  emscripten::class_<Renderer>("Renderer")
      .constructor<const val&>()
      .function("release", &Renderer::release)
      .function("update", guarded<&Renderer::update>)
      .function("draw", guarded<&Renderer::draw>);
  emscripten::class_<Backdrop>("Backdrop")
      .constructor()
      .function("begin", guarded<&Backdrop::begin>)
      .function("end", guarded<&Backdrop::end>);

  emscripten::function("projectCamera", guarded<&projectCamera>);
  emscripten::function("projectWorld", guarded<&projectWorld>);
  emscripten::function("projectMap", guarded<&projectMap>);
  emscripten::class_<Projection>("Projection")
      .function("camera", &cameraOf)
      .function("lineOfSight", guarded<&lineOfSight>);
  emscripten::class_<MapProjection, emscripten::base<Projection>>("MapProjection")
      .function("depthOf", &MapProjection::depthOf);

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
