#pragma once

#include "view/choice.h"
#include "view/detail_rule.h"
#include "view/tree.h"

namespace bdg {

/// One choice of the tiles to draw of standalone zones.
///
/// It starts from the roots, which cover every zone, and goes down wherever more detail is wanted: first where the
/// parent's cells look largest, which within a level is nearest first. A child that is not ready, or does not fit the
/// budget, simply leaves its part of the parent in place. So no outcome has a hole.
class Selector {
 public:
  struct Outcome : Progress {
    std::vector<Node*> held;   ///< All the nodes in use but the roots, parents first.
    std::vector<Node*> spare;  ///< Just made, but with no room in the budget.
    ByLevel<Branch*> lastDrawn;
    double uploads = 0;  ///< Instances of the tiles that are drawn for the first time.
    bool isShortOfMemory = false, hasGivenUp = false;
  };

  /// Brings in new tiles of about `uploadAllowance` instances at most. `spent` of the budget is gone already.
  Selector(const Choice& choice, const ByLevel<double>& spent, double uploadAllowance);

  Outcome choose(std::span<ZoneTree* const> trees) &&;

 private:
  struct Candidate {
    double priority;
    ZoneTree* tree;
    Node* parent;
    uint32_t child;
    bool isWhollyVisible;
  };

  void nameRootLevel(ZoneTree& tree) const;
  bool draw(ZoneTree& tree, Node& node);
  void proposeChildren(ZoneTree& tree, Node& node, bool isWhollyVisible);
  void consider(const Candidate& candidate);
  void collect(const Candidate& candidate);
  void request(const Candidate& candidate);
  void pinAncestors(std::span<ZoneTree* const> trees) const;
  [[nodiscard]] bool isDeferred(int level) const { return choice_.options.deferredLevels[level]; }

  const Choice& choice_;
  DetailRule rule_;
  double uploadAllowance_;
  std::vector<Candidate> heap_;
  ByLevel<double> spent_;
  ByLevel<bool> isFull_;
  Outcome outcome_;
};

}  // namespace bdg
