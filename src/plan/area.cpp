#include "plan/area.h"

#include <bit>

#include "flight/indexed_route.h"
#include "geo/geodesic.h"

namespace bdg::plan {
namespace {

/// The area reaches at least this far past the ends: half a degree.
constexpr Int kSurround = kDegree / 2;
/// Its corner is on a multiple of 2^this, so that smaller squares agree with the cells and the ground's tiles.
constexpr int kCornerBits = 20;

Place unwrappedNear(Place place, Place other) {
  return {other.x + std::remainder(place.x - other.x, double{kFullTurn}), place.y};
}

}  // namespace

glm::dvec2 leastScaleIn(double south, double north) {
  return Segment{{{0, south / kDegree}}, {{0, north / kDegree}}}.scales().first / double{kDegree};
}

SearchArea::SearchArea(const Position& from, const Position& to, double stray)
    : ends_{toPlace(from), unwrappedNear(toPlace(to), toPlace(from))}, stray_(stray) {
  const glm::i64vec2 centre((ends_[0] + ends_[1]) / 2.0);
  const glm::i64vec2 apart(glm::abs(ends_[1] - ends_[0]));
  const auto across = static_cast<uint64_t>(3 * std::max(apart.x, apart.y) + 2 * (kSurround + (1 << kCornerBits)));
  const int bits = std::min<int>(std::bit_width(across), 31);
  root_ = TileKey::at(centre.x - (Int{1} << bits) / 2, centre.y - (Int{1} << bits) / 2, kCornerBits);
  root_.bits = bits;

  middle_ = static_cast<double>(centre.y);
  scale_ = leastScaleIn(middle_, middle_);
  taper_ = -scale_.x * std::tan(middle_ / kDegree * kRadiansPerDegree) * kRadiansPerDegree / kDegree;
}

int SearchArea::piecesIn(Place a, Place b) const {
  // A geodesic curves away from the pole by a little more than the tangent of its latitude, over the Earth's radius.
  const double steepest = std::max(std::abs(a.y), std::abs(b.y)) / (90.0 * kDegree);
  const double tangent = 1.6 * steepest / std::max(1 - steepest * steepest, 1e-3);
  return 1 + static_cast<int>(std::sqrt(1.3 * tangent * sagOf(distance(a, b)) / stray_));
}

void SearchArea::cut(Place a, Place b, std::vector<Place>& ends) const {
  if (const int pieces = piecesIn(a, b); pieces > 1) {
    const Position from = toPosition(a, 0);
    const Bearing bearing = bearingBetween(from, toPosition(b, 0)).value_or(Bearing());
    const Geodesic line(from.lon, from.lat, bearing.azimuth);
    for (int i = 1; i < pieces; ++i) ends.push_back(unwrappedNear(toPlace(line.at(bearing.distance * i / pieces)), a));
  }
  ends.push_back(b);
}

}  // namespace bdg::plan
