// Compiled for speed.

// What a combined volume has in a window or a box.

#include <typeinfo>

#include "base/prefetch.h"
#include "polygon/small_scan.h"
#include "volume/combined.h"
#include "volume/prism.h"
#include "volume/span_set.h"

namespace bdg {
namespace {

Containment opposite(Containment containment) {
  if (containment == Containment::Center) return containment;
  return containment == Containment::Inside ? Containment::Overlap : Containment::Inside;
}

Box cellsFilledBy(const Box& box, const Int3& step) { return {ceilDiv(box.low, step), floorDiv(box.high, step)}; }

bool mayFillCell(const Box& extent, const Int3& step) { return glm::all(glm::greaterThanEqual(extent.size(), step)); }

bool spansFootprint(const Box& outer, const Box& inner) {
  return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.high.x >= inner.high.x &&
         outer.high.y >= inner.high.y;
}

bool holdsFootprint(const Prism& prism, const Box& box) {
  return !prism.outline()->edgesIn(box) && prism.outline()->covers(Rect::under(box).centre());
}

/// Whether a centre within the doubt about the ground is a prism's goes by its role. None if it needs no other.
std::optional<Prism> inRole(const Volume& volume, Role role) {
  const auto* prism =
      volume.role() != role && volume.surfaces() != nullptr ? dynamic_cast<const Prism*>(&volume) : nullptr;
  return prism != nullptr ? std::make_optional<Prism>(prism->extrusion(), role) : std::nullopt;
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

/// Level prisms that are a few columns across, such as buildings. Their outlines lie all over the memory, so they wait
/// for it together.
class SmallPrisms {
 public:
  SmallPrisms(const Int3& step, Operand operand, SpanSet& set) : step_(step), operand_(operand), set_(set) {}

  /// Of an extent that is rounded as in a `CoarseBox`. Doubles divide faster than 64-bit integers, and here as exactly.
  [[nodiscard]] Box cellsOf(const Box& extent) const {
    const glm::dvec3 step(step_);
    return {Int3(glm::floor(glm::dvec3(extent.low) / step)), Int3(glm::ceil(glm::dvec3(extent.high) / step))};
  }

  /// Returns whether it is time to `flush`.
  bool add(const Volume& member, const Box& cells) {
    waiting_[size_++] = {&member, cells};
    return size_ == waiting_.size();
  }

  /// Calls `other(member)` for those that turn out to be of another kind. `last` becomes any single column, in ticks.
  void flush(Box& last, auto&& other) {
    const std::span all = std::span(waiting_).first(std::exchange(size_, 0));
    for (const Waiting& each : all) prefetch(each.member);
    for (Waiting& each : all) {
      const auto* prism = typeid(*each.member) == typeid(Prism) ? static_cast<const Prism*>(each.member) : nullptr;
      if (prism == nullptr || !prism->limits().isLevel() || prism->limits().upper().height == kUnlimited) continue;
      each.outline = prism->outline().get();
      prefetch(each.outline, sizeof(Outline));
    }
    for (const Waiting& each : all) {
      if (each.outline != nullptr && each.outline->isSmall()) prefetch(each.outline->address());
    }
    for (const auto& [member, cells, outline] : all) {
      if (outline != nullptr && scan_.scan(*outline, step_, cells)) {
        set_.add(cells, [&](size_t y) { return scan_.row(y); }, operand_);
        if (cells.size().x == 1 && cells.size().y == 1) last = cells * step_;
      } else {
        other(*member);
      }
    }
  }

 private:
  struct Waiting {
    const Volume* member = nullptr;
    Box cells;
    const Outline* outline = nullptr;
  };

  Int3 step_;
  Operand operand_;
  SpanSet& set_;
  SmallScan scan_;
  std::array<Waiting, 24> waiting_;
  size_t size_ = 0;
};

/// Whether one lies between the limits of the other, wherever they are.
bool isBetween(const Limits& inner, const Limits& outer) {
  const auto isAtMost = [](const Limit& a, const Limit& b) {
    return b.height == kUnlimited || (a.reference == b.reference && a.height <= b.height);
  };
  return isAtMost(outer.lower(), inner.lower()) && isAtMost(inner.upper(), outer.upper());
}

}  // namespace

Spans coverUpward(const Volume& volume, const Window& window, Containment containment) {
  if (!volume.isUnlimited()) return volume.cover(window, containment);
  const Box bounds = volume.bounds();
  if (bounds.low.z >= bounds.high.z && containment == Containment::Overlap) {
    // It starts above the ceiling, and so has no cells to go by.
    SpanSet all(window.cells);
    all.add(volume.extent().cells(window.step), Operand::Include);
    return all.spans();
  }
  // From this layer up, the ceiling may keep cells out.
  const Int cut = ceilDiv(bounds.high.z, window.step.z) - (containment == Containment::Overlap ? 0 : 1);
  Window below = window;
  below.cells.low.z = std::min(below.cells.low.z, cut - 1);
  Spans spans = volume.cover(below, containment);
  for (Span& span : spans) {
    span.z0 = std::max(span.z0, window.cells.low.z);
    if (span.z1 >= cut) span.z1 = window.cells.high.z;
  }
  std::erase_if(spans, [](const Span& span) { return span.z0 >= span.z1; });
  return spans;
}

Spans CombinedVolume::cover(const Window& window, Containment containment) const {
  return membersIn(window, containment).spans();
}

std::variant<Spans, Int> CombinedVolume::coverOrCount(const Window& window, Containment containment) const {
  const SpanSet set = membersIn(window, containment);
  if (const std::optional<Int> count = set.quickCount()) return *count;
  return set.spans();
}

SpanSet CombinedVolume::membersIn(const Window& window, Containment containment) const {
  const Int3& step = window.step;
  const Box cells = window.cells & bounds_.cells(step);
  if (bounds_.empty() || cells.empty()) return SpanSet(Box());
  const Box ticks = cells * step;
  SpanSet set(cells, isRestricted());
  for (const Operand operand : kOperands) {
    const Containment own = operand == Operand::Exclude ? opposite(containment) : containment;
    const bool endsAtCeiling = operand == Operand::Include && isUnlimited();

    // On a coarse lattice, thousands of members hold no centre, fill no cell, or have the same one.
    Box last;
    const auto enter = [&](const Box& extent, const Box& moved) {
      if (own == Containment::Center) {
        const Int3 half = step / Int{2};
        const Box centres{ceilDiv(extent.low - half - Int{1}, step), floorDiv(extent.high - half, step) + Int{1}};
        return centres.size().x > 0 && centres.size().y > 0;
      }
      if (own == Containment::Inside) return mayFillCell(extent, step);
      return !(last + (moved.low - ticks.low)).contains(extent & moved);
    };
    const auto add = [&](const Volume& given, const Box& moved) {
      const VolumeRef copy = frozenCopyOf(given);
      const Volume& member = copy ? *copy : given;
      const Window there = moved == ticks ? Window{step, cells} : Window::over(moved, step);
      const std::optional<Prism> turned =
          own == Containment::Center ? inRole(member, roleOf(operand, role())) : std::nullopt;
      const Volume& counted = turned ? *turned : member;
      const Spans spans = endsAtCeiling ? counted.cover(there, own) : coverUpward(counted, there, own);
      if (!spans.empty()) last = spans.back().cells() * step + (ticks.low - moved.low);
      if (moved == ticks) return set.add(spans, operand);
      // A turn of the Earth need not be a whole number of steps.
      for (const Span& span : spans) {
        const Box back = span.cells() * step + (ticks.low - moved.low);
        set.add(own == Containment::Inside ? cellsFilledBy(back, step) : back.cells(step), operand);
      }
    };

    SmallPrisms small(step, operand, set);
    const auto flush = [&] { small.flush(last, [&](const Volume& member) { add(member, ticks); }); };
    const bool hasSmall = own == Containment::Overlap && step.z % (1 << CoarseBox::kShift) == 0;
    searchMembers(operand, ticks, enter, [&](const Member& member, const Box& extent, const Box& moved) {
      const Box around = small.cellsOf(extent);
      const Int across = std::max(around.size().x, around.size().y);
      if (!hasSmall || moved != ticks || across > SmallScan::kMostAcross) return add(*member.volume, moved);
      if (small.add(*member.volume, around) || across == 1) flush();
    });
    flush();
  }
  return set;
}

VolumeRef CombinedVolume::croppedTo(const Box& box, const Int3& step, Containment containment) const {
  constexpr size_t kFewMembers = 256;
  Members kept;
  kept.isRestricted = isRestricted();
  bool isWorthIt = false;
  for (const Operand operand : kOperands) {
    const Containment own = operand == Operand::Exclude ? opposite(containment) : containment;
    const auto counts = [&](const Box& extent, const Box& /*moved*/) {
      return own != Containment::Inside || mayFillCell(extent, step);
    };
    std::vector<VolumeRef> found;
    searchMembers(operand, box, counts, [&](const Member& each, const Box& /*extent*/, const Box& moved) {
      const Volume& member = *each.volume;
      const VolumeRef part = asCombined(member) ? asCombined(member)->croppedTo(moved, step, own) : nullptr;
      found.push_back(part ? part : VolumeRef(VolumeRef(), &member));
      isWorthIt = isWorthIt || part;
    });
    isWorthIt = isWorthIt || members_[operand].size() > kFewMembers;
    VolumeTree& tree = kept[operand] = VolumeTree(found.size());
    for (uint32_t slot = 0; slot < found.size(); ++slot) tree.set(slot, {std::move(found[slot])});
  }
  return isWorthIt ? std::make_shared<CombinedVolume>(std::move(kept), role(), bounds_, extent_) : nullptr;
}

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
