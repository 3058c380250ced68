#include "flight/leaving.h"

#include "base/sort.h"
#include "flight/contacts.h"
#include "flight/height_search.h"
#include "volume/prism.h"

namespace bdg {
namespace {

/// Heights that are held. Each bound lies `offset` above its surface.
struct Band {
  Datum floor, roof;
};

/// Where one band's roof and another's floor follow the same surface, they meet exactly, however unsure that is.
void addJoined(std::vector<Band>& bands) {
  sortBy(bands, [](const Band& band) { return band.floor.offset; });
  const size_t count = bands.size();
  for (size_t i = 0; i < count; ++i) {
    for (size_t k = 0; k < count; ++k) {
      const Band below = bands[i];
      const Band above = bands[k];
      if (i == k || above.floor.surface != below.roof.surface ||
          above.floor.offset > below.roof.offset + kVerticalSlack)
        continue;
      if (above.roof.surface != below.roof.surface) {
        bands.push_back({below.floor, above.roof});
      } else {
        bands[i].roof.offset = std::max(below.roof.offset, above.roof.offset);
      }
    }
  }
}

/// The shares at which the aircraft reaches out of some heights.
Intervals whileOutOf(const Intervals& heights, const Segment& segment) {
  Intervals shares;
  for (const Interval& gap : gapsIn(heights, kUnknown)) shares.add(segment.whileAt(gap.grown(-kVerticalSlack)));
  return shares;
}

HeightShares sharesOutOf(std::span<const Band> bands, const Segment& segment, const Box& area) {
  const auto heightsOf = [&](const Datum& bound) {
    const Interval under =
        bound.surface != nullptr ? bound.surface->bounded(bound.surface->over(area)) : Interval{0, 0};
    return Interval{under.low + bound.offset, under.high + bound.offset};
  };
  Intervals everywhere;
  Intervals somewhere;
  for (const Band& band : bands) {
    const Interval floor = heightsOf(band.floor);
    const Interval roof = heightsOf(band.roof);
    everywhere.add({floor.high, roof.low});
    somewhere.add({floor.low, roof.high});
  }
  return {whileOutOf(everywhere, segment), whileOutOf(somewhere, segment)};
}

/// Adds those of the shares `over` at which the aircraft is above, below or between the prisms that hold a face.
Steps findOutOfBands(std::span<const Prism* const> all, std::span<const uint32_t> holders, const Sweep& sweep,
                     const Floors& floors, const Intervals& over, Intervals& found) {
  const std::optional<Datum>& ground = floors.ground;
  std::vector<Band> bands;
  Intervals aboveReference;
  HeightSearch search;
  for (const uint32_t index : holders) {
    const Limits& limits = all[index]->limits();
    const bool isOpen = floors.areOpen && limits.standsOnGround();
    bands.push_back({isOpen ? Datum{-kUnlimited} : limits.floor(), limits.roof()});
    if (!limits.isLevel() && sweep.follows(limits))
      aboveReference.add({isOpen ? -kUnlimited : limits.lower().height, limits.upper().height});
    search.patch = std::min(search.patch, limits.patchSize());
  }
  if (ground) bands.push_back({{-kUnlimited}, *ground});
  if (ground && ground->surface != nullptr) search.patch = std::min(search.patch, ground->surface->patchSize());
  addJoined(bands);

  const Box reach = flattened(sweep.reach());
  const Box footprint = all[holders.front()]->extrusion().footprint();
  // A face may reach a sliver's width past its holders, where their ground may be unknown.
  const Int3 sliver(8, 8, 0);
  search.sharesOver = [&](const Box& area) {
    const Box within{glm::clamp(area.low, footprint.low, footprint.high - Int{1}),
                     glm::clamp(area.high, footprint.low + Int{1}, footprint.high)};
    return sharesOutOf(bands, sweep.segment(), within);
  };
  search.partIn = [&](const Box& area) -> std::optional<Part> {
    bool isSolid = true;
    for (uint32_t index = 0; index < all.size(); ++index) {
      const std::optional<Part> part = all[index]->footprintIn(
          firstTurnAt({area.low - sliver, area.high + sliver}, all[index]->extrusion().footprint()));
      const bool isHolder = std::ranges::binary_search(holders, index);
      if (isHolder ? !part : part && part->isSolid) return std::nullopt;
      isSolid &= isHolder ? part->isSolid : !part;
    }
    return Part{area, isSolid};
  };
  const Intervals among = over & whileOutOf(aboveReference, sweep.segment().aboveReference());
  if (search.patch == kFullTurn) {
    found.add(among & search.sharesOver(reach).maybe);
    co_return;
  }
  const Box around{footprint.low - sliver, footprint.high + sliver};
  for (const Box& moved : turnsOver(reach, around)) {
    if (moved.overlaps(around)) co_yield search.run(sweep, moved & around, among, found);
  }
}

Steps findLeavingCombined(const CombinedVolume& combined, const Sweep& sweep, const Floors& floors, Borders borders,
                          Intervals& found) {
  for (const Operand operand : {Operand::Include, Operand::Within}) {
    const std::vector<const Volume*> members = membersNear(combined, operand, sweep);
    if (operand == Operand::Include || combined.isRestricted())
      co_yield findLeaving(members, sweep, floors, found, borders);
  }
  const std::vector<const Volume*> excluded = membersNear(combined, Operand::Exclude, sweep);
  co_yield findContactsWithAny(excluded, sweep, found);
}

}  // namespace

std::vector<const Volume*> membersNear(const CombinedVolume& combined, Operand operand, const Sweep& sweep) {
  const Int3 around(8, 8, kHeightLimit);
  std::vector<const Volume*> members;
  combined.search(
      operand, {sweep.reach().low - around, sweep.reach().high + around}, [](const Box&, const Box&) { return true; },
      [&](const Volume& member, const Box& /*moved*/) { members.push_back(&member); });
  return members;
}

Steps findLeaving(std::span<const Volume* const> volumes, const Sweep& sweep, Floors floors, Intervals& found,
                  Borders borders) {
  std::vector<const Prism*> prisms;
  std::vector<const Outline*> outlines;
  for (const Volume* volume : volumes) {
    if (const auto* prism = dynamic_cast<const Prism*>(volume))
      outlines.push_back(prisms.emplace_back(prism)->outline().get());
  }
  Faces faces;
  co_yield findFaces(outlines, sweep, borders, faces);
  Intervals left;
  for (const auto& face : faces) {
    if (face.first.empty()) {
      left.add(face.second);
    } else {
      co_yield findOutOfBands(prisms, face.first, sweep, floors, face.second, left);
    }
  }
  // A combination holds the aircraft only by itself.
  for (const Volume* volume : volumes) {
    if (left.empty() || !asCombined(*volume)) continue;
    Intervals own;
    co_yield findLeavingCombined(*asCombined(*volume), sweep, floors, borders, own);
    left = left & own;
  }
  found.add(left);
}

Steps forEachStretch(std::span<const KeepIn> zones, Interval whole,
                     std::function<Steps(std::span<const Volume* const>, Interval)> visit) {
  std::vector<double> changes{whole.low};
  for (const KeepIn& zone : zones) {
    for (const Interval& part : zone.active) {
      for (const double end : {part.low, part.high}) {
        if (end > whole.low && end < whole.high) changes.push_back(end);
      }
    }
  }
  sortBy(changes);
  changes.erase(std::ranges::unique(changes).begin(), changes.end());
  changes.push_back(whole.high);

  std::vector<const Volume*> active;
  for (size_t i = 1; i < changes.size(); ++i) {
    const Interval stretch{changes[i - 1], changes[i]};
    active.clear();
    for (const KeepIn& zone : zones) {
      if (zone.active.covers(stretch)) active.push_back(zone.volume);
    }
    co_yield visit(active, stretch);
    co_yield 20 + 5 * static_cast<double>(zones.size());
  }
}

Intervals whileOutside(std::span<const KeepIn> zones, const Sweep& sweep, const Floors& floors) {
  Intervals found;
  const auto visit = [&](std::span<const Volume* const> volumes, Interval stretch) -> Steps {
    Intervals shares;
    co_yield findLeaving(volumes, sweep, floors, shares);
    found.add(shares & Intervals(stretch));
  };
  forEachStretch(zones, kThroughout, std::ref(visit)).finish();
  return found;
}

}  // namespace bdg
