// Compiled for speed.

// What a combined volume has in a window.

#include "volume/combined.h"
#include "volume/prism.h"
#include "volume/small_prisms.h"

namespace bdg {
namespace {

Containment opposite(Containment containment) {
  if (containment == Containment::Center) return containment;
  return containment == Containment::Inside ? Containment::Overlap : Containment::Inside;
}

Box cellsFilledBy(const Box& box, const Int3& step) { return {ceilDiv(box.low, step), floorDiv(box.high, step)}; }

bool mayFillCell(const Box& extent, const Int3& step) { return glm::all(glm::greaterThanEqual(extent.size(), step)); }

/// Whether a centre within the doubt about the ground is a prism's goes by its role. None if it needs no other.
std::optional<Prism> inRole(const Volume& volume, Role role) {
  const auto* prism =
      volume.role() != role && volume.surfaces() != nullptr ? dynamic_cast<const Prism*>(&volume) : nullptr;
  return prism != nullptr ? std::make_optional<Prism>(prism->extrusion(), role) : std::nullopt;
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

}  // namespace bdg
