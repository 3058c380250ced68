#include "geo/geodesic.h"

namespace bdg {
namespace {

/// Vincenty's corrections from the auxiliary sphere to the ellipsoid. `middle` is his cos 2σₘ.
class Series {
 public:
  explicit Series(double sinAzimuthAtEquator) : sinAzimuth_(sinAzimuthAtEquator) {
    const double cos2 = 1 - sinAzimuth_ * sinAzimuth_;
    const double u2 = cos2 * kEccentricitySquared / (1 - kEccentricitySquared);
    metresPerRadian_ = kPolarRadius * (1 + u2 / 16384 * (4096 + u2 * (-768 + u2 * (320 - 175 * u2))));
    b_ = u2 / 1024 * (256 + u2 * (-128 + u2 * (74 - 47 * u2)));
    c_ = kFlattening / 16 * cos2 * (4 + kFlattening * (4 - 3 * cos2));
  }

  [[nodiscard]] double metresPerRadian() const { return metresPerRadian_; }

  [[nodiscard]] double arcExcess(double arc, double middle) const {
    const double sine = std::sin(arc);
    const double third = b_ / 6 * middle * (4 * sine * sine - 3) * (4 * middle * middle - 3);
    return b_ * sine * (middle + b_ / 4 * (std::cos(arc) * (2 * middle * middle - 1) - third));
  }

  [[nodiscard]] double longitudeExcess(double arc, double middle) const {
    return (1 - c_) * kFlattening * sinAzimuth_ *
           (arc + c_ * std::sin(arc) * (middle + c_ * std::cos(arc) * (2 * middle * middle - 1)));
  }

 private:
  double sinAzimuth_, metresPerRadian_, b_, c_;
};

glm::dvec2 reducedLatitude(double lat) { return glm::normalize(unitCircle(lat) * glm::dvec2(1, 1 - kFlattening)); }

}  // namespace

Geodesic::Geodesic(double lon, double lat, double azimuth)
    : lon_(lon),
      lat_(lat),
      reducedLat_(reducedLatitude(lat)),
      azimuth_(unitCircle(azimuth)),
      startArc_(std::atan2(reducedLat_.y, reducedLat_.x * azimuth_.x)),
      sinAzimuthAtEquator_(reducedLat_.x * azimuth_.y) {}

double Geodesic::arcAt(double distance) const {
  const Series series(sinAzimuthAtEquator_);
  const double plain = distance / series.metresPerRadian();
  double arc = plain;
  for (int round = 0; round < 4; ++round) arc = plain + series.arcExcess(arc, std::cos(2 * startArc_ + arc));
  return arc;
}

Geodesic Geodesic::after(double distance) const {
  const Position start = at(distance);
  const double arc = arcAt(distance);
  const double north = reducedLat_.x * std::cos(arc) * azimuth_.x - reducedLat_.y * std::sin(arc);
  return {start.lon, start.lat, std::atan2(sinAzimuthAtEquator_, north) / kRadiansPerDegree};
}

Position Geodesic::at(double distance) const {
  const Series series(sinAzimuthAtEquator_);
  const double arc = arcAt(distance);
  const double cosine = std::cos(arc);
  const double sine = std::sin(arc);
  const Vec3 onSphere(reducedLat_.x * cosine - reducedLat_.y * sine * azimuth_.x, sine * azimuth_.y,
                      reducedLat_.y * cosine + reducedLat_.x * sine * azimuth_.x);
  const double east = std::atan2(onSphere.y, onSphere.x) - series.longitudeExcess(arc, std::cos(2 * startArc_ + arc));
  const double lat = std::atan2(onSphere.z, (1 - kFlattening) * std::hypot(onSphere.x, onSphere.y));
  return {std::remainder(lon_ + east / kRadiansPerDegree, 360), lat / kRadiansPerDegree, 0};
}

std::optional<Bearing> bearingBetween(const Position& from, const Position& to) {
  const glm::dvec2 a = reducedLatitude(from.lat);
  const glm::dvec2 b = reducedLatitude(to.lat);
  const double onEllipsoid = std::remainder(to.lon - from.lon, 360) * kRadiansPerDegree;
  double onSphere = onEllipsoid;
  for (int round = 0; round < 200 && std::abs(onSphere) <= std::numbers::pi; ++round) {
    const double east = b.x * std::sin(onSphere);
    const double north = a.x * b.y - a.y * b.x * std::cos(onSphere);
    const double sine = std::hypot(east, north);
    const double cosine = a.y * b.y + a.x * b.x * std::cos(onSphere);
    if (sine < 1e-14) return cosine > 0 ? std::optional(Bearing()) : std::nullopt;

    const double arc = std::atan2(sine, cosine);
    const double middle = std::cos(2 * std::atan2(a.y, a.x * north / sine) + arc);
    const Series series(a.x * east / sine);
    const double next = onEllipsoid + series.longitudeExcess(arc, middle);
    if (std::abs(next - onSphere) < 1e-14) {
      return Bearing{std::atan2(east, north) / kRadiansPerDegree,
                     series.metresPerRadian() * (arc - series.arcExcess(arc, middle))};
    }
    onSphere = next;
  }
  return std::nullopt;
}

}  // namespace bdg
