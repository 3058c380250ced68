#pragma once

// The files of shaders/, as text. Cesium's primitives are drawn with the same ones, but for those in viewer/.

namespace bdg::glsl {

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
#pragma clang diagnostic ignored "-Wc++11-narrowing"
// NOLINTBEGIN(modernize-avoid-c-arrays)
inline constexpr char kVertexPrelude[] = {
#embed "../../shaders/viewer/prelude.vert.glsl"
    , 0};
inline constexpr char kFragmentPrelude[] = {
#embed "../../shaders/viewer/prelude.frag.glsl"
    , 0};
inline constexpr char kGeodetic[] = {
#embed "../../shaders/geodetic.vert.glsl"
    , 0};
inline constexpr char kScreen[] = {
#embed "../../shaders/viewer/screen.vert.glsl"
    , 0};
inline constexpr char kGlobe[] = {
#embed "../../shaders/viewer/globe.frag.glsl"
    , 0};
inline constexpr char kComposite[] = {
#embed "../../shaders/viewer/composite.frag.glsl"
    , 0};
inline constexpr char kCompass[] = {
#embed "../../shaders/viewer/compass.frag.glsl"
    , 0};
inline constexpr char kInstance[] = {
#embed "../../shaders/instance.vert.glsl"
    , 0};
inline constexpr char kAppearance[] = {
#embed "../../shaders/appearance.frag.glsl"
    , 0};
inline constexpr char kBox[] = {
#embed "../../shaders/box.vert.glsl"
    , 0};
inline constexpr char kBoxShading[] = {
#embed "../../shaders/box.frag.glsl"
    , 0};
inline constexpr char kHighlight[] = {
#embed "../../shaders/highlight.frag.glsl"
    , 0};
inline constexpr char kFace[] = {
#embed "../../shaders/face.vert.glsl"
    , 0};
inline constexpr char kNearest[] = {
#embed "../../shaders/nearest.frag.glsl"
    , 0};
inline constexpr char kShell[] = {
#embed "../../shaders/face.frag.glsl"
    , 0};
inline constexpr char kMesh[] = {
#embed "../../shaders/mesh.vert.glsl"
    , 0};
inline constexpr char kMeshShading[] = {
#embed "../../shaders/mesh.frag.glsl"
    , 0};
// NOLINTEND(modernize-avoid-c-arrays)
#pragma clang diagnostic pop

}  // namespace bdg::glsl
