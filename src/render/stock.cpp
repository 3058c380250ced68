#include "render/stock.h"

#include <algorithm>
#include <utility>

namespace bdg {
namespace {

void forEach(const val& array, auto&& visit) {
  const auto length = array["length"].as<size_t>();
  for (size_t i = 0; i < length; ++i) visit(array[i]);
}

}  // namespace

void TileStock::take(const val& frame) {
  faces.clear();
  boxes.clear();
  highlights.clear();
  forEach(frame["released"], [&](const val& key) { tiles_.erase(key.as<std::string>()); });
  forEach(frame["tiles"], [&](const val& tile) {
    const Draw draw = keep(tile);
    (draw.instances->hasLattices() ? faces : boxes).push_back(draw);
  });
  forEach(frame["highlights"], [&](const val& tile) { highlights.push_back(keep(tile)); });
}

Draw TileStock::keep(const val& tile) {
  const auto colorVersion = tile["colorVersion"].as<double>();
  std::unique_ptr<Entry>& entry = tiles_[tile["key"].as<std::string>()];
  if (!entry) {
    entry = std::make_unique<Entry>(cube_, tile["count"].as<size_t>(), tile["kind"].as<std::string>() == "faces");
    entry->instances.upload(tile);
  } else if (entry->colorVersion != colorVersion) {
    entry->instances.uploadColors(tile);
  }
  entry->colorVersion = colorVersion;
  return {&entry->instances, tile["offset"].as<Vec3>()};
}

void MeshStock::take(const val& given) {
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
