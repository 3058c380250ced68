// What a combined volume has in a box.

#include "volume/combined.h"
#include "volume/prism.h"

namespace bdg {
namespace {

bool spansFootprint(const Box& outer, const Box& inner) {
  return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.high.x >= inner.high.x &&
         outer.high.y >= inner.high.y;
}

bool holdsFootprint(const Prism& prism, const Box& box) {
  return !prism.outline()->edgesIn(box) && prism.outline()->covers(Rect::under(box).centre());
}

/// As `cellsPartIn`, but an unlimited volume goes on above its ceiling.
std::optional<Part> partUpward(const Volume& volume, const Box& box, const Int3& step = Int3(1)) {
  std::optional<Part> part = cellsPartIn(volume, volume.underCeiling(box, step), step);
  if (!part || !volume.isUnlimited() || part->bounds.high.z < volume.bounds().high.z) return part;
  part->bounds.low.z = std::max(part->bounds.low.z, box.low.z);
  part->bounds.high.z = box.high.z;
  return part;
}

/// Ticks that a volume fills all over a box's footprint.
Layers layersFilledBy(const Volume& volume, const Box& box) {
  if (const auto* prism = dynamic_cast<const Prism*>(&volume)) {
    if (!holdsFootprint(*prism, box)) return {};
    const auto [bottom, top] = prism->limits().over(box).everywhere;
    return layersOf({bottom, std::min(top, toHeight(kHeightLimit))}, 1, Containment::Inside);
  }
  // Unless its columns are all alike, it may only reach into the lowest and the highest tick of a solid part.
  const bool isUniform = volume.surfaces() == nullptr && asCombined(volume) == nullptr;
  const Int3 spare(0, 0, isUniform ? 0 : 1);
  const std::optional<Part> part = partUpward(volume, {box.low - spare, box.high + spare});
  if (!part || !part->isSolid || !spansFootprint(part->bounds, box)) return {};
  if (!isUniform) return {part->bounds.low.z + 1, part->bounds.high.z - 1};
  const Spans column = coverUpward(
      volume, {Int3(1), {part->bounds.low, {box.low.x + 1, box.low.y + 1, part->bounds.high.z}}}, Containment::Inside);
  return column.empty() ? Layers() : Layers{column.front().z0, column.front().z1};
}

/// Whether one lies between the limits of the other, wherever they are.
bool isBetween(const Limits& inner, const Limits& outer) {
  const auto isAtMost = [](const Limit& a, const Limit& b) {
    return b.height == kUnlimited || (a.reference == b.reference && a.height <= b.height);
  };
  return isAtMost(outer.lower(), inner.lower()) && isAtMost(inner.upper(), outer.upper());
}

}  // namespace

std::optional<Part> CombinedVolume::partOf(Operand operand, const Box& box, const Int3& step) const {
  std::optional<Part> found;
  const auto enter = [&](const Box& extent, const Box& moved) {
    return !found || !found->bounds.contains((extent & moved) + (box.low - moved.low));
  };
  search(operand, box, enter, [&](const Volume& member, const Box& moved) {
    std::optional<Part> part = partUpward(member, moved, step);
    if (!part) return;
    part->bounds = part->bounds + (box.low - moved.low);
    if (!found || part->bounds.contains(found->bounds)) {
      found = part;
    } else if (!found->bounds.contains(part->bounds)) {
      found = Part{found->bounds | part->bounds};
    }
  });
  return found;
}

std::optional<Part> cellsPartIn(const Volume& volume, const Box& box, const Int3& step) {
  if (const CombinedVolume* combined = asCombined(volume)) return combined->partIn(box, step);
  std::optional<Part> part = volume.partIn(box);
  if (part) part->bounds = part->bounds.roundedOut(step);
  return part;
}

std::optional<Part> CombinedVolume::partIn(const Box& box, const Int3& step) const {
  std::optional<Part> part = partOf(Operand::Include, box & bounds_.roundedOut(step), step);
  if (part && isRestricted()) {
    const bool wasSolid = part->isSolid;
    part = partOf(Operand::Within, part->bounds, step);
    if (part) part->isSolid &= wasSolid;
  }
  if (!part) return std::nullopt;

  // What an excluded zone fills of the top or the bottom is cut off.
  Box& rest = part->bounds;
  const auto mayCut = [&](const Box& extent, const Box& moved) {
    return !rest.empty() && spansFootprint(extent, moved);
  };
  search(Operand::Exclude, Box(rest), mayCut, [&](const Volume& member, const Box& moved) {
    const Layers filled = layersFilledBy(member, moved);
    const Int low = ceilDiv(filled.low, step.z) * step.z;
    const Int high = floorDiv(filled.high, step.z) * step.z;
    if (low >= high) return;
    if (low <= rest.low.z) {
      rest.low.z = std::max(rest.low.z, high);
    } else if (high >= rest.high.z) {
      rest.high.z = std::min(rest.high.z, low);
    }
  });
  if (rest.empty()) return std::nullopt;
  part->isSolid = part->isSolid && !hasMember(Operand::Exclude, rest, [](const Volume& member, const Box& moved) {
                    return partUpward(member, moved).has_value();
                  });
  return part;
}

bool CombinedVolume::cancelsOutIn(const Box& box) const {
  const auto isLeft = [&](const Volume& member, const Box& there) {
    if (!partUpward(member, there)) return false;
    const auto* inner = dynamic_cast<const Prism*>(&member);
    return !inner || !hasMember(Operand::Exclude, box, [&](const Volume& excluded, const Box& moved) {
      const auto* outer = dynamic_cast<const Prism*>(&excluded);
      return outer && isBetween(inner->limits(), outer->limits()) && (outer == inner || holdsFootprint(*outer, moved));
    });
  };
  return !hasMember(Operand::Include, box, isLeft) || (isRestricted() && !hasMember(Operand::Within, box, isLeft));
}

}  // namespace bdg
