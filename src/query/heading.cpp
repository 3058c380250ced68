// Compiled for speed.
#include "query/heading.h"

#include "flight/contacts.h"
#include "flight/corridor.h"
#include "volume/combined.h"

namespace bdg {

Heading::Heading(const Aircraft& aircraft, double seconds, std::optional<double> start)
    : start_(aircraft.position),
      end_(aircraft.after(seconds)),
      seconds_(seconds),
      length_(glm::length(glm::dvec2(aircraft.velocity)) * seconds),
      slack_(std::min(length_ * length_ / aircraft.toPole / 4, length_) + 1e-6 * length_),
      startTime_(start),
      from_(glm::dvec2(start_.lon, start_.lat) * double{kDegree}),
      change_(glm::dvec2(end_.lon, end_.lat) * double{kDegree} - from_),
      metresPerTick_(aircraft.metresPerDegree / double{kDegree}),
      slackTicks_(aircraft.degreesWithin(2 * slack_) * double{kDegree} + 1.0),
      reach_(boxAround(start_, end_, slackTicks_ / double{kDegree}, 0)) {}

bool Heading::mayPass(const Box& box, Int shift) const {
  const glm::dvec2 half = glm::dvec2(box.size()) / 2.0;
  const glm::dvec2 centre = glm::dvec2(box.low.x - shift, box.low.y) + half - from_;
  const glm::dvec2 room = half + slackTicks_;
  return std::abs(cross(change_, centre)) <= std::abs(change_.x) * room.y + std::abs(change_.y) * room.x;
}

Point Heading::pointAt(double share, Int shift) const {
  return Point((from_ + share * change_) * double{kUnitsPerTick}) + Point(shift * kUnitsPerTick, 0);
}

double Heading::firstEdge(const Outline& outline, Int shift, Interval among) const {
  const Point origin = pointAt(0, shift);
  const Rect window = Rect::under(reach_ + Int3(shift, 0, 0));
  const glm::dvec2 metresPerUnit = metresPerTick_ / double{kUnitsPerTick};
  const Move own{{}, change_ * metresPerTick_};
  const double radius = slack_ + 1e-6;
  const double clear = 1.01 * radius * glm::length(own.change);
  double first = kUnlimited;
  outline.searchEdges([&](const Rect& bounds) { return bounds.grown(1).passesInside(window); },
                      [&](const Point& from, const Point& to) {
                        const glm::dvec2 a = glm::dvec2(from - origin) * metresPerUnit;
                        const glm::dvec2 b = glm::dvec2(to - origin) * metresPerUnit;
                        const Interval aside = Interval::around(cross(own.change, a), cross(own.change, b));
                        if (aside.low > clear || aside.high < -clear) return;
                        const Interval near = whileNear(own, {a, b - a}, radius) & among;
                        if (!near.empty()) first = std::min(first, near.low);
                      });
  return first;
}

double Heading::firstTouch(const Volume& volume, const Intervals& among) const {
  double first = kUnlimited;
  const auto* prism = dynamic_cast<const Prism*>(&volume);
  bool isPlain = prism != nullptr;
  if (prism) {
    const Outline& outline = *prism->outline();
    forEachTurn(reach_, volume.extent(), [&](const Box& reach) {
      if (!reach.overlaps(volume.extent())) return;
      const Int shift = reach.low.x - reach_.low.x;
      const auto [somewhere, everywhere] = prism->limits().over(reach & volume.extent());
      const Interval level = whileWithin(start_.height, end_.height, {somewhere.bottom, somewhere.top});
      for (const Interval& each : among) {
        const Interval shares = each & level;
        if (shares.empty()) continue;
        const double entry =
            outline.covers(pointAt(shares.low, shift)) ? shares.low : firstEdge(outline, shift, shares);
        if (entry >= first) continue;
        first = entry;
        isPlain = isPlain && (somewhere == everywhere || Interval{everywhere.bottom, everywhere.top}.holds(
                                                             std::lerp(start_.height, end_.height, entry)));
      }
    });
  }
  return isPlain ? first : (contactsWith(volume, sweep()) & among).hull().low;
}

bool Heading::plainlyStaysIn(const Volume& volume) const {
  if (const CombinedVolume* combined = asCombined(volume)) {
    const auto holds = [&](const Volume& member, const Box& /*reach*/) { return plainlyStaysIn(member); };
    const auto isMet = [&](const Volume& member, const Box& reach) {
      return mayPass(member.extent(), reach.low.x - reach_.low.x) &&
             (asMoving(member) || firstTouch(member, Intervals(kThroughout)) <= 1);
    };
    return combined->hasMember(Operand::Include, reach_, holds) &&
           (!combined->isRestricted() || combined->hasMember(Operand::Within, reach_, holds)) &&
           !combined->hasMember(Operand::Exclude, reach_, isMet);
  }
  const auto* prism = dynamic_cast<const Prism*>(&volume);
  const Box reach = firstTurnAt(reach_, volume.extent());
  if (!prism || !volume.extent().contains(reach)) return false;
  const Int shift = reach.low.x - reach_.low.x;
  const auto [bottom, top] = prism->limits().over(reach).everywhere;
  return bottom <= std::min(start_.height, end_.height) && std::max(start_.height, end_.height) <= top &&
         prism->outline()->covers(pointAt(0, shift)) && firstEdge(*prism->outline(), shift, kThroughout) == kUnlimited;
}

Sweep Heading::sweep() const {
  const double start = startTime_.value_or(0);
  const Segment segment{
      {start_, 0, start}, {end_, length_, start + 1000 * seconds_}, {.horizontal = slack_}, startTime_.has_value()};
  return {segment, segment.reach()};
}

}  // namespace bdg
