#include "polygon/buffer.h"

#include "base/error.h"
#include "polygon/curve.h"

// The buffer of some legs is a strip along each, and a sector in each bend. One ring goes up their right side and
// back down their left, and winds round each place once for each of those pieces that holds it.

namespace bdg {
namespace {

/// As shares of the tolerance: how far the legs may be from the line, and what ignoring a slight bend may cost.
constexpr double kLegError = 0.5;
constexpr double kBendError = 0.1;

/// A leg in one direction.
struct Side {
  Leg leg;
  Geodesic beyond;  ///< From its end on.

  explicit Side(const Leg& given) : leg(given), beyond(given.geodesic.after(given.length)) {}

  [[nodiscard]] Side reversed() const { return Side(Leg{beyond.turned(180), leg.length}); }
  [[nodiscard]] double turnTo(const Side& next) const {
    return std::remainder(next.leg.geodesic.azimuth() - beyond.azimuth(), 360);
  }
};

class BufferRings {
 public:
  BufferRings(Rings& parts, const Reach& reach) : parts_(parts), reach_(reach) {}

  /// Rings stay short and simple, so that each crosses itself little and never holds both poles.
  Steps add(Leg leg) {
    constexpr size_t kMostLegs = 128;
    constexpr int kMostSharpBends = 8;
    const Side side(leg);
    // Where a line doubles back, its two sides might not agree which way it bends.
    // At a pole, azimuths cannot be compared.
    if (!sides_.empty() && (std::abs(sides_.back().turnTo(side)) > 179 || std::abs(leg.geodesic.at(0).lat) > 89.999)) {
      co_yield flush();
    }
    if (!sides_.empty() && isSharp(sides_.back(), side)) ++sharpBends_;
    length_ += leg.length;
    sides_.push_back(side);
    if (sides_.size() == kMostLegs || sharpBends_ == kMostSharpBends || length_ > kLongestLeg) co_yield flush();
  }

  Steps flush() {
    const size_t legs = sides_.size();
    if (legs == 0) co_return;
    sides_.reserve(2 * legs);
    for (size_t i = legs; i-- > 0;) sides_.push_back(sides_[i].reversed());
    for (size_t i = 0; i < 2 * legs; ++i) {
      const Side& side = sides_[i];
      co_yield trace([&](double share) { return side.leg.abeam(share, reach_.distance); });
      if ((i + 1) % legs == 0) {
        co_yield addArc(side.beyond, 90, -90);
      } else {
        co_yield addBend(side, sides_[i + 1]);
      }
    }
    co_yield endAnticlockwise(parts_);
    sides_.clear();
    sharpBends_ = 0;
    length_ = 0;
  }

  static constexpr double kLongestLeg = 1e6;

 private:
  Steps trace(std::function<Position(double)> curve) { return addCurve(parts_, std::move(curve), reach_.tolerance); }

  /// Between two angles to the right of a direction.
  Steps addArc(const Geodesic& ahead, double from, double to) {
    return trace([=, this](double share) { return ahead.turned(std::lerp(from, to, share)).at(reach_.distance); });
  }

  /// Unless it is sharp, the two strips both hold the sector in which they overlap, and the ring can cut across it.
  [[nodiscard]] bool isSharp(const Side& side, const Side& next) const {
    const double turn = std::abs(side.turnTo(next));
    return turn > 30 || reach_.distance * turn * kRadiansPerDegree > std::min(side.leg.length, next.leg.length);
  }

  Steps addBend(const Side& side, const Side& next) {
    const double turn = side.turnTo(next);
    const bool isMild = !isSharp(side, next);
    const double angle = turn * kRadiansPerDegree;
    if (isMild && reach_.distance * angle * angle < 2 * kBendError * reach_.tolerance) {
      parts_.points.pop_back();  // The next strip's first point does for both.
    } else if (turn <= 0) {
      co_yield addArc(side.beyond, 90, 90 + turn);
    } else if (isMild) {
      // The way back keeps clear of the rim. Were it to stray outside, the ring would wind backward there.
      const double depth = std::min(4 * reach_.tolerance + reach_.distance * angle / 50, reach_.distance);
      co_yield trace([&](double share) {
        return side.beyond.turned(90 + share * turn).at(reach_.distance - 4 * share * (1 - share) * depth);
      });
    } else {
      co_yield addSpokes(side, turn);
    }
  }

  /// In to the vertex and out again, each a little farther round than needed, so that no crack opens between them.
  Steps addSpokes(const Side& side, double turn) {
    constexpr double kSpare = 3;
    const Geodesic in = side.beyond.turned(90 - kSpare);
    const Geodesic out = side.beyond.turned(90 + turn + kSpare);
    co_yield addArc(side.beyond, 90, 90 - kSpare);
    co_yield trace([&](double share) { return in.at((1 - share) * reach_.distance); });
    co_yield trace([&](double share) { return out.at(share * reach_.distance); });
    co_yield addArc(side.beyond, 90 + turn + kSpare, 90 + turn);
  }

  Rings& parts_;
  Reach reach_;
  std::vector<Side> sides_;
  int sharpBends_ = 0;
  double length_ = 0;
};

}  // namespace

Reach::Reach(double radius, Bias bias, double lineError)
    : tolerance(std::max(std::clamp(radius / 200, 1e-3, 0.02), radius * 2e-7)) {
  const double error = (1 + kLegError + kBendError) * tolerance + lineError + kGeodesicError;
  distance = bias == Bias::Larger ? radius + error : radius - error;
  if (distance < tolerance)
    fail("invalid-geometry", Unsaid{"problem", "no-area"}, "A radius of ", Named{"radius", radius},
         " m leaves no room to stay inside.");
}

Steps addBuffer(Rings& parts, std::span<const Point> line, Reach reach) {
  BufferRings buffer(parts, reach);
  if (line.size() == 1) co_yield buffer.add(legBetween(line[0], line[0]));
  for (size_t i = 1; i < line.size(); ++i) {
    const glm::dvec2 run(line[i] - line[i - 1]);
    const double forBend = std::sqrt(bendOf(line[i - 1], line[i]) / (kLegError * reach.tolerance));
    const double forLength =
        nominalMetres(static_cast<Int>(glm::length(run)) / kUnitsPerTick) / BufferRings::kLongestLeg;
    const int pieces = 1 + static_cast<int>(std::max(forBend, forLength));
    Point from = line[i - 1];
    for (int piece = 1; piece <= pieces; ++piece) {
      const Point to = line[i] - Point(run * (static_cast<double>(pieces - piece) / pieces));
      co_yield buffer.add(legBetween(std::exchange(from, to), to));
      co_yield 500;
    }
  }
  co_yield buffer.flush();
}

}  // namespace bdg
