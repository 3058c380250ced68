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

void TileBuffers::update(const val& tiles, const val& states) {
  struct Record {
    TileState state;
    std::array<glm::dvec4, 3> uniforms;
  };
  std::vector<Record> records(states["byteLength"].as<size_t>() / sizeof(Record));
  const size_t count = records.size() * sizeof(Record) / sizeof(double);
  val(emscripten::typed_memory_view(count, reinterpret_cast<double*>(records.data()))).call<void>("set", states);

  faces.clear();
  boxes.clear();
  highlights.clear();
  for (size_t i = 0; i < records.size(); ++i) {
    const auto& [state, uniforms] = records[i];
    const auto key = static_cast<uint64_t>(state.key);
    const auto known = tiles_.find(key);
    GpuTile& tile = (known != tiles_.end() ? known : tiles_.try_emplace(key, cube_, tiles[i]).first)->second;
    if (std::exchange(tile.colorVersion, state.colorVersion) != state.colorVersion)
      tile.instances.uploadColors(tiles[i]);
    tile.radius = state.radius;
    tile.uniforms = {uniforms[0], uniforms[1], uniforms[2]};
    (state.isHighlight != 0 ? highlights : tile.instances.hasLattices() ? faces : boxes).push_back(&tile);
  }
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
