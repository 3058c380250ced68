#include "view/pick.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <tuple>

#include "base/sort.h"
#include "view/frame.h"
#include "volume/ground_needs.h"
#include "volume/painted.h"

namespace bdg {
namespace {

/// Nothing shows through this many metres of the Earth.
constexpr double kDeepest = -12e3;

/// Where the ray enters a box, or 0 if it starts inside.
std::optional<double> enter(const Matrix& matrix, const Ray& ray) {
  const glm::dmat3 axes(toVec3(matrix.x), toVec3(matrix.y), toVec3(matrix.z));
  const glm::dmat3 toCube = glm::inverse(axes);
  const Ray inCube{toCube * (ray.origin - toVec3(matrix.centre)), toCube * ray.direction};
  const auto inside = OrientedBox{.halfSize = Vec3(0.5)}.clip(inCube);
  return inside ? std::optional(inside->first) : std::nullopt;
}

Cell cellOf(const Matrix& matrix, const DrawTile& drawTile) {
  Position centre = toPosition(drawTile.instances.origin + toVec3(matrix.centre));
  centre.height += sagOf(glm::length(toVec3(matrix.x) + toVec3(matrix.y)));
  centre.height = std::clamp(centre.height, toHeight(drawTile.bounds.low.z), toHeight(drawTile.bounds.high.z - 1));
  centre.lat = std::clamp(centre.lat, toDegrees(1 - kPolarCap), toDegrees(kPolarCap - 1));
  return cellAt(centre, drawTile.level);
}

/// Does to a box what the shaders do.
Matrix exaggerated(Matrix matrix, const Vec3& origin, const Exaggeration& exaggeration) {
  if (exaggeration.scale == 1) return matrix;
  const double height = heightOf(origin + toVec3(matrix.centre));
  matrix.centre += toFloat4(glm::normalize(toVec3(matrix.z)) * (exaggeration.apply(height) - height));
  matrix.z *= static_cast<float>(exaggeration.scale);
  return matrix;
}

}  // namespace

Picker::Picker(const ViewOptions& options, const CullFrustums& frustums, const Ray& ray, double length)
    : options_(options), frustums_(frustums), ray_{ray, options.exaggeration}, length_(length) {
  const auto underground = SceneRay{ray}.below(kDeepest * std::max(options.exaggeration.scale, 1.0));
  if (underground && underground->first > 0) length_ = std::min(length_, underground->first);
}

std::optional<std::pair<double, double>> Picker::clip(const Box& box) const {
  OrientedBox bounds = ray_.exaggeration.apply(toOrientedBox(box));
  bounds.halfSize += 1;
  const auto inside = bounds.clip(ray_.ray);
  if (!inside || inside->first > length_) return std::nullopt;
  return std::pair(inside->first, std::min(inside->second, length_));
}

std::vector<Hit> Picker::pick(const Airspace& airspace, const ShownZones& shown,
                              std::span<ZoneTree* const> trees) const {
  std::vector<Hit> hits;
  std::unordered_set<ZoneHandle> drawnAsBoxes;
  for (const ZoneTree* tree : trees) {
    if (tree->spec.kind != TileKind::Boxes || !tree->zone->volume || !shown.isShown(*tree->zone)) continue;
    drawnAsBoxes.insert(tree->zone->handle);
    std::optional<Hit> first;
    for (const DrawTileRef& tile : tree->picture()) pickBoxes(*tile, first);
    if (first) hits.push_back(*first);
  }

  const Box cells{{-kFullTurn, -kPolarCap, -kHeightLimit / 2}, {2 * kFullTurn, kPolarCap, kHeightLimit}};
  const auto isOnRay = [&](const Box& box) { return clip(box.roundedOut(stepOf(options_.level)) & cells).has_value(); };
  airspace.index().search(isOnRay, [&](const ZoneRef& zone) {
    if (!shown.isShown(*zone) || drawnAsBoxes.contains(zone->handle) || asPainted(*zone->volume) != nullptr) return;
    if (const auto hit = pickExactly(zone, shown)) hits.push_back(*hit);
  });

  addEmptyGrid(airspace, shown, hits);
  sortBy(hits, [](const Hit& hit) {
    constexpr double kAsNear = 0.01;
    return std::tuple(!hit.isOnSlice, std::round(hit.distance / kAsNear),
                      hit.zone ? hit.zone->volume->bounds().volume() : 0);
  });
  return hits;
}

std::optional<Hit> Picker::pickOnSlice(const ZoneRef& zone, const Volume& volume) const {
  const std::optional<double> distance = options_.slice ? ray_.crossing(*options_.slice) : std::nullopt;
  if (!distance || *distance > length_) return std::nullopt;
  Position position = ray_.at(*distance);
  position.height = *options_.slice;
  const std::optional<Cell> cell = cellOfVolumeAt(volume, options_.level, position);
  return cell ? std::optional(Hit{zone, *cell, *distance, 0, true}) : std::nullopt;
}

std::optional<Hit> Picker::pickExactly(const ZoneRef& zone, const ShownZones& shown) const {
  const TileSpec look = shown.lookOf(*zone);
  const uint8_t traits = shown.traitsOf(*zone);
  // As it is drawn, where its ground is still coarse.
  const VolumeRef drawnVolume = frozen(shown.volumeOf(*zone));
  const Volume& volume = *drawnVolume;
  if (volume.bounds().empty()) return std::nullopt;
  std::optional<Hit> onSlice = pickOnSlice(zone, volume);
  if (onSlice || (look.slice && look.kind == TileKind::Boxes)) return onSlice;

  const Box region = drawnRegion(volume.bounds(), look);
  std::optional<std::pair<double, double>> stretch = clip(region);
  if (!stretch) return std::nullopt;
  bool mayStartInside = stretch->first == 0 && look.kind == TileKind::Shell;
  if ((traits & kOpenTop) != 0) {
    // Through the open top, one sees the floor or a wall.
    const auto drawn = ray_.below(drawnTop(TileStyle::of(traits, volume, region), frustums_, options_));
    if (!drawn || drawn->first > stretch->second || drawn->second < stretch->first) return std::nullopt;
    mayStartInside = mayStartInside || drawn->first > stretch->first;
    stretch = {std::max(stretch->first, drawn->first), std::min(stretch->second, drawn->second)};
  }
  const auto found = walkRay(volume, options_.level, ray_, stretch->first, stretch->second, mayStartInside);
  return found ? std::optional(Hit{zone, found->cell, found->distance}) : std::nullopt;
}

void Picker::pickBoxes(const DrawTile& tile, std::optional<Hit>& first) const {
  // Flat boxes reach a little outside the bounds of the curved cells.
  OrientedBox bounds = ray_.exaggeration.apply(tile.orientedBox);
  bounds.halfSize *= 1.01;
  if (!bounds.clip(ray_.ray)) return;

  const Instances& instances = tile.instances;
  const Ray local{ray_.ray.origin - instances.origin, ray_.ray.direction};
  const double top = (tile.style.traits & kOpenTop) != 0 ? drawnTop(tile.style, frustums_, options_) : kNoLimit;
  for (uint32_t index = 0; index < instances.count; ++index) {
    const Matrix matrix = exaggerated(instances.matrices()[index], instances.origin, ray_.exaggeration);
    const Vec3 aside = glm::cross(toVec3(matrix.centre) - local.origin, local.direction);
    const Float4 squares = matrix.x * matrix.x + matrix.y * matrix.y + matrix.z * matrix.z;
    if (3 * glm::dot(aside, aside) > squares[0] + squares[1] + squares[2]) continue;
    const std::optional<double> distance = enter(matrix, local);
    if (!distance || *distance > length_ || (first && first->distance <= *distance)) continue;
    const Cell cell = cellOf(instances.matrices()[index], tile);
    if (toHeight(cell.box().low.z) > top) continue;
    first = {tile.ranges.front().zone, cell, *distance,
             instances.paletteIndexes.empty() ? 0 : instances.paletteIndexes[index], options_.slice.has_value()};
  }
}

void Picker::addEmptyGrid(const Airspace& airspace, const ShownZones& shown, std::vector<Hit>& hits) const {
  const std::optional<double> distance = options_.lattice ? ray_.crossing(options_.lattice->height) : std::nullopt;
  if (!distance || *distance > length_) return;
  Position position = ray_.at(*distance);
  position.height = options_.lattice->height;
  if (std::abs(position.lat) >= toDegrees(kPolarCap)) return;
  const Cell cell = cellAt(position, options_.lattice->level.value_or(options_.level));

  // A cell that a zone reaches into is that zone's, or it would pass for free sky.
  bool isFree = true;
  airspace.index().forEachOverlapping(cell.box(), [&](const ZoneRef& zone) {
    const Volume& volume = *shown.volumeOf(*zone);
    if (!shown.isShown(*zone) || !cellOfVolumeAt(volume, cell.level, position)) return;
    isFree = false;
    const auto known = std::ranges::find(hits, zone, &Hit::zone);
    if (known != hits.end() && (known->distance <= *distance || known->isOnSlice)) return;
    const PaintedVolume* painted = asPainted(volume);
    (known == hits.end() ? hits.emplace_back() : *known) = {zone, cell, *distance,
                                                            painted != nullptr ? painted->paletteIndexOf(cell) : 0};
  });
  if (isFree) hits.push_back({nullptr, cell, *distance});
}

}  // namespace bdg
