#include "polygon/nesting.h"

#include "base/error.h"
#include "polygon/holes.h"
#include "polygon/overlay.h"

namespace bdg {
namespace {

constexpr uint32_t kMostDepth = 1000;

/// A set of rings, as a list that shares its tail with others. Null is the empty set.
struct Member {
  uint32_t ring = 0, size = 0;
  const Member* next = nullptr;
};
using Set = const Member*;

bool has(Set set, uint32_t ring) {
  while (set != nullptr && set->ring != ring) set = set->next;
  return set != nullptr;
}

class Nesting {
 public:
  explicit Nesting(const Overlay& overlay)
      : arcs_(overlay.arrangement.arcs), rings_(overlay.rings.rings.back().part + 1) {}

  Steps choose(Bias bias, BlockList<uint8_t>& isChosen) {
    co_yield findSets();
    co_yield findHolders();
    if (bias == Bias::Larger) {
      co_yield findHoles();
    } else {
      co_yield findPossibleHoles();
    }
    for (uint32_t face = 0; face < sets_.size(); ++face) {
      const Set set = sets_[face];
      const bool isAlone = set != nullptr && set->size == 1 && !rings_[set->ring].isHole;
      isChosen.push(isAlone || (bias == Bias::Larger && hasUncutRing(set)));
      co_yield takeCost();
    }
  }

 private:
  struct Facts {
    Set holders = nullptr;  ///< The rings that hold all of it, itself included.
    uint32_t mark = 0;
    bool isHole = false;
  };

  double takeCost() { return std::exchange(cost_, 2); }

  void forEach(Set set, auto&& visit) {
    for (; set != nullptr; set = set->next, ++cost_) visit(set->ring);
  }

  Set with(Set set, uint32_t ring) {
    const uint32_t size = set == nullptr ? 1 : set->size + 1;
    if (size > kMostDepth || members_.size() > 4 * kMostVertices) {
      fail("too-large", Unsaid{"what", "crossings"},
           "Too many of a polygon's rings lie over one another. Separate areas belong in a MultiPolygon.");
    }
    return &members_[members_.push({ring, size, set})];
  }

  /// Copies only what comes before the last member that it drops.
  Set without(Set set, auto&& isDropped) {
    Set kept = set;
    for (Set member = set; member != nullptr; member = member->next, ++cost_) {
      if (isDropped(member->ring)) kept = member->next;
    }
    for (const Set tail = kept; set != tail; set = set->next) {
      if (!isDropped(set->ring)) kept = with(kept, set->ring);
    }
    return kept;
  }

  /// The rings that hold each face.
  Steps findSets() {
    sets_.push(nullptr);
    bool isNew = false;
    for (uint32_t i = 0; i < arcs_.size(); ++i) {
      const Arrangement::Arc& arc = arcs_[i];
      if (!arc.isTwin) {
        isNew = arc.east == sets_.size();
        if (isNew) sets_.push(sets_[arc.west]);
      }
      if (isNew) {
        Set& set = sets_[arc.east];
        const Set less = without(set, [&](uint32_t ring) { return ring == arc.part; });
        set = less == set ? with(set, arc.part) : less;
      }
      co_yield takeCost();
    }
  }

  Steps findHolders() {
    for (uint32_t face = 0; face < sets_.size(); ++face) {
      ++mark_;
      forEach(sets_[face], [&](uint32_t ring) { rings_[ring].mark = mark_; });
      for (Set member = sets_[face]; member != nullptr; member = member->next) {
        Set& holders = rings_[member->ring].holders;
        holders = without(holders == nullptr ? sets_[face] : holders,
                          [&](uint32_t ring) { return rings_[ring].mark != mark_; });
        co_yield takeCost();
      }
    }
  }

  /// The more rings hold a ring, the deeper it lies. Equal rings have the same holders.
  [[nodiscard]] uint32_t depthOf(uint32_t ring) const { return rings_[ring].holders->size; }

  void forEachAround(uint32_t ring, auto&& visit) {
    forEach(rings_[ring].holders, [&](uint32_t holder) {
      if (depthOf(holder) < depthOf(ring)) visit(holder);
    });
  }

  /// A ring is a hole if the closest ring around it is not.
  Steps findHoles() {
    Heap<std::pair<uint32_t, uint32_t>> outermostFirst;
    for (uint32_t ring = 0; ring < rings_.size(); ++ring) {
      if (rings_[ring].holders != nullptr) outermostFirst.push({depthOf(ring), ring});
      co_yield 5;
    }
    while (!outermostFirst.empty()) {
      const uint32_t ring = outermostFirst.pop().second;
      uint32_t deepest = 0;
      forEachAround(ring, [&](uint32_t holder) {
        if (depthOf(holder) > deepest) rings_[ring].isHole = !rings_[holder].isHole;
        deepest = std::max(deepest, depthOf(holder));
      });
      co_yield 20 + takeCost();
    }
  }

  Steps findPossibleHoles() {
    for (uint32_t face = 0; face < sets_.size(); ++face) {
      uint32_t first = UINT32_MAX;
      forEach(sets_[face], [&](uint32_t ring) { first = std::min(first, ring); });
      forEach(sets_[face], [&](uint32_t ring) {
        rings_[ring].isHole |= !has(rings_[first].holders, ring);
        cost_ += depthOf(first);
      });
      co_yield takeCost();
    }
  }

  /// A hole cuts the rings around it, and no others.
  bool hasUncutRing(Set set) {
    ++mark_;
    forEach(set, [&](uint32_t ring) {
      if (rings_[ring].isHole) forEachAround(ring, [&](uint32_t holder) { rings_[holder].mark = mark_; });
    });
    bool found = false;
    forEach(set, [&](uint32_t ring) { found |= !rings_[ring].isHole && rings_[ring].mark != mark_; });
    return found;
  }

  const BlockList<Arrangement::Arc>& arcs_;
  std::vector<Facts> rings_;
  BlockList<Member> members_;
  BlockList<Set> sets_;
  uint32_t mark_ = 0;
  double cost_ = 0;
};

}  // namespace

Steps nest(Rings& regions, Bias bias, bool& isAmbiguous) {
  const auto hasSeveral = [&] { return !regions.empty() && regions.rings.front().part != regions.rings.back().part; };
  Rings plainHoles;
  if (hasSeveral()) co_yield takePlainHoles(regions, plainHoles);
  if (hasSeveral()) {
    isAmbiguous = true;
    Overlay overlay(std::exchange(regions, {}));
    co_yield overlay.build();
    BlockList<uint8_t> isChosen;
    Nesting nesting(overlay);
    co_yield nesting.choose(bias, isChosen);
    co_yield overlay.trace([&](uint32_t face) { return isChosen[face] != 0; }, regions);
  }
  if (!plainHoles.empty()) co_yield regions.addPart(plainHoles, 0);
}

}  // namespace bdg
