// Whether a combined volume has any height at a place.

#include "volume/combined.h"
#include "volume/prism.h"

namespace bdg {
namespace {

/// The heights of a combination's members at one place. Two that follow the same surface are compared exactly, so
/// limits that are the same cancel. Other doubt goes by the role.
class MemberColumn {
 public:
  MemberColumn(const CombinedVolume& combined, double lon, double lat)
      : combined_(combined), lon_(lon), lat_(lat), place_(glm::dvec2(lon, lat) * double{kDegree}) {
    for (const Operand operand : kOperands) {
      combined.search(
          operand, spotAt(lon, lat), [](const Box&, const Box&) { return true; },
          [&](const Volume& member, const Box& spot) { add(operand, member, spot); });
    }
  }

  /// What is left can begin only at a floor, or at the roof of something that is excluded.
  [[nodiscard]] bool hasAnyHeight() const {
    return std::ranges::any_of(bands_, [&](const Band& band) {
      const Datum& start = band.operand == Operand::Exclude ? band.roof : band.floor;
      return holds(Operand::Include, start) && (!combined_.isRestricted() || holds(Operand::Within, start)) &&
             !holds(Operand::Exclude, start);
    });
  }

 private:
  struct Band {
    Operand operand;
    Datum floor, roof;
  };

  [[nodiscard]] bool errsLarger(Operand operand) const { return roleOf(operand, combined_.role()) == Role::KeepOut; }

  void add(Operand operand, const Volume& member, const Box& spot) {
    if (const auto* prism = dynamic_cast<const Prism*>(&member)) {
      const auto covers = [&](const Point& point) { return prism->outline()->covers(point); };
      if (std::ranges::any_of(turnsOf(lon_, lat_), covers))
        bands_.push_back({operand, prism->limits().floor(), prism->limits().roof()});
      return;
    }
    if (!member.contains(lon_, lat_, std::nullopt)) return;
    const Containment containment = errsLarger(operand) ? Containment::Overlap : Containment::Inside;
    const Spans spans = coverUpward(member, {Int3(1), spot}, containment);
    const auto addTicks = [&](Int bottom, Int top) {
      bands_.push_back({operand, {toHeight(bottom)}, {top == kHeightLimit ? kUnlimited : toHeight(top)}});
    };
    for (const Span& span : spans) addTicks(span.z0, span.z1);
    // The polar caps have no cells.
    if (spans.empty() && errsLarger(operand)) addTicks(member.extent().low.z, member.extent().high.z);
  }

  /// The metres by which one may be above another.
  [[nodiscard]] Interval riseBetween(const Datum& from, const Datum& to) const {
    const auto heightsOf = [&](const Datum& datum) {
      const HeightField* surface = from.surface == to.surface ? nullptr : datum.surface;
      const Interval under = surface != nullptr ? surface->bounded(surface->at(place_)) : Interval{0, 0};
      return Interval{under.low + datum.offset, under.high + datum.offset};
    };
    return {heightsOf(to).low - heightsOf(from).high, heightsOf(to).high - heightsOf(from).low};
  }

  /// Just above a height.
  [[nodiscard]] bool holds(Operand operand, const Datum& height) const {
    const auto end = errsLarger(operand) ? &Interval::high : &Interval::low;
    return std::ranges::any_of(bands_, [&](const Band& band) {
      return band.operand == operand && riseBetween(band.floor, height).*end >= 0 &&
             riseBetween(height, band.roof).*end > 0;
    });
  }

  const CombinedVolume& combined_;
  double lon_, lat_;
  glm::dvec2 place_;
  std::vector<Band> bands_;
};

}  // namespace

bool isOver(const CombinedVolume& combined, double lon, double lat) {
  return MemberColumn(combined, lon, lat).hasAnyHeight();
}

}  // namespace bdg
