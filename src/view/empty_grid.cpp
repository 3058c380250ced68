#include "view/empty_grid.h"

#include <algorithm>

#include "tiles/face.h"

namespace bdg {
namespace {

/// It shows on light maps and on dark ones.
constexpr Color kColor(0.16, 0.62, 0.86, 1);

class Subdivision {
 public:
  Subdivision(const CullFrustums& frustums, const ViewOptions& options)
      : frustums_(frustums),
        height_(heightTick(options.lattice->height)),
        finest_(options.lattice->level.value_or(options.level)) {
    const Position eye = toPosition(frustums.camera().position);
    below_ = {std::llround(eye.lon * kDegree), std::llround(eye.lat * kDegree), height_};
    const auto toHorizon = [](double height) { return std::sqrt(2 * kEquatorialRadius * std::abs(height)); };
    const double eyeHeight = std::max(std::abs(eye.height), frustums.viewportHeightAt(0));
    reach_ = eyeHeight + toHorizon(eyeHeight + 100) + toHorizon(options.exaggeration.apply(options.lattice->height));

    const Int west = floorDiv(below_.x - kHalfTurn, kDegree) * kDegree;
    world_ = {{west, -kPolarCap, height_}, {west + kFullTurn, kPolarCap, height_ + 1}};
    constexpr Int kSide = Int{1} << 32;
    for (const Int x : {-kSide, Int{0}}) {
      for (const Int y : {-kSide, Int{0}}) add({x, y, height_}, kSide);
    }
  }

  /// Near the eye, so that floats are finest where they are seen best.
  [[nodiscard]] Vec3 origin() const { return middleOf(nearest_); }

  std::vector<std::pair<Face, int>> faces;  ///< Each with the finest level of its lines.
  uint64_t signature = 0;

 private:
  void add(const Int3& corner, Int side) {
    Box box = Box{corner, corner + Int3(side, side, 1)} & world_;
    if (box.empty()) return;
    const double distance = frustums_.distanceTo(toOrientedBox(box));
    if (distance > reach_) return;

    // A face may sag by two pixels, and be two thousand wide.
    const double pixel = std::max(frustums_.viewportHeightAt(distance) / frustums_.camera().height, 1e-3);
    const double metres = nominalMetres(side);
    if (sagOf(metres) > 2 * pixel || metres > 2000 * pixel) {
      for (const Int3 quarter : {Int3(0, 0, 0), Int3(1, 0, 0), Int3(0, 1, 0), Int3(1, 1, 0)}) {
        add(corner + quarter * (side / 2), side / 2);
      }
      return;
    }
    int level = finest_;
    while (level > 1 && nominalMetres(stepOf(level).x) < pixel) --level;
    box.high.z = height_;
    if (distance < std::exchange(nearestDistance_, std::min(nearestDistance_, distance))) nearest_ = box;
    faces.emplace_back(Face{.box = box, .axis = 2, .isSlice = true}, level);
    signature += scrambled(signatureOf(faces.back().first) + level);
  }

  const CullFrustums& frustums_;
  Int height_;
  int finest_;
  Int3 below_{};
  Box world_, nearest_;
  double reach_ = 0, nearestDistance_ = kNoLimit;
};

}  // namespace

const DrawTileRef& EmptyGrid::tileFor(const CullFrustums& frustums, const ViewOptions& options) {
  if (!options.lattice) return tile_ = nullptr;
  const Subdivision subdivision(frustums, options);
  if (subdivision.faces.empty()) return tile_ = nullptr;
  if (tile_ && subdivision.signature == signature_) return tile_;

  Instances instances = Instances::allocate(Shape::Face, subdivision.faces.size(), subdivision.origin());
  Box bounds = subdivision.faces.front().first.box;
  for (size_t i = 0; const auto& [face, level] : subdivision.faces) {
    writeFace(face, face.box, {.lineLevel = level}, instances, i++);
    bounds = bounds | face.box;
  }
  std::ranges::fill(instances.colors(), toFloat4(kColor));
  tile_ =
      std::make_shared<DrawTile>(keys_, std::move(instances), bounds, options.lattice->level.value_or(options.level),
                                 std::vector<DrawTile::ZoneRange>());
  tile_->style.traits = kEmptyGrid;
  signature_ = subdivision.signature;
  return tile_;
}

}  // namespace bdg
