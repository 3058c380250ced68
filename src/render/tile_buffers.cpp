#include "render/tile_buffers.h"

#include <algorithm>
#include <utility>

namespace bdg {
namespace {

void forEach(const val& array, auto&& visit) {
  const auto length = array["length"].as<size_t>();
  for (size_t i = 0; i < length; ++i) visit(array[i]);
}

}  // namespace

GpuTile::GpuTile(const GpuMesh& cube, const val& tile)
    : instances(cube, tile["count"].as<size_t>(), tile["kind"].as<std::string>() == "faces", GL_STATIC_DRAW),
      origin(tile["origin"].as<Vec3>()),
      colorVersion(tile["colorVersion"].as<double>()) {
  instances.upload(tile);
}

void TileBuffers::update(const val& frame) {
  faces.clear();
  boxes.clear();
  highlights.clear();
  forEach(frame["released"], [&](const val& key) { tiles_.erase(key.as<std::string>()); });
  forEach(frame["tiles"], [&](const val& given) {
    const GpuTile* tile = upload(given);
    (tile->instances.hasLattices() ? faces : boxes).push_back(tile);
  });
  forEach(frame["highlights"], [&](const val& tile) { highlights.push_back(upload(tile)); });
}

const GpuTile* TileBuffers::upload(const val& tile) {
  GpuTile& kept = tiles_.try_emplace(tile["key"].as<std::string>(), cube_, tile).first->second;
  const auto colorVersion = tile["colorVersion"].as<double>();
  if (std::exchange(kept.colorVersion, colorVersion) != colorVersion) kept.instances.uploadColors(tile);
  kept.radius = tile["radius"].as<double>();
  val(emscripten::typed_memory_view(4 * kept.uniforms.size(), &kept.uniforms[0].x)).call<void>("set", tile["uniforms"]);
  return &kept;
}

void MeshBuffers::update(const val& given, const Vec3& eye) {
  origin = eye;
  std::vector<std::unique_ptr<Level>> before = std::exchange(levels, {});
  forEach(given, [&](const val& each) {
    const val mesh = each["mesh"];
    const auto kept = std::ranges::find_if(before, [&](auto& old) { return old && old->source.strictlyEquals(mesh); });
    Level& level = *levels.emplace_back(kept == before.end() ? std::make_unique<Level>(mesh) : std::move(*kept));
    const auto count = each["count"].as<size_t>();
    level.isShown = count > 0;
    if (!level.isShown) return;
    if (!level.instances || level.instances->capacity() < count) {
      level.instances.emplace(level.mesh, 2 * count, false, GL_DYNAMIC_DRAW);
    }
    level.instances->upload(each);
  });
}

}  // namespace bdg
