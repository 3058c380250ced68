#pragma once

#include "view/detail_rule.h"
#include "view/requests.h"

namespace bdg {

/// A camera's frustum three times over. Tiles come in by the exact one, zones by the next, and both go out by the
/// widest, so that nothing at the picture's edge comes and goes as the camera sways.
struct CullFrustums {
  CullFrustums() = default;
  explicit CullFrustums(const Camera& of) : camera(of), exact(of), wider(of, 0.1), widest(of, 0.2) {}

  /// A frustum keeps some boxes that are just out of view, and the exact one may keep one that the widest does not. So
  /// a tile comes in only if it may also stay.
  [[nodiscard]] Visibility test(const OrientedBox& tile, bool isIncumbent) const {
    if (isIncumbent) return widest.test(tile);
    const Visibility visibility = exact.test(tile);
    return visibility == Visibility::Partly && widest.test(tile) == Visibility::Hidden ? Visibility::Hidden
                                                                                       : visibility;
  }

  Camera camera;
  Frustum exact, wider, widest;
};

/// One choice of the tiles to draw.
///
/// It starts from the roots, which cover every zone, and goes down wherever more detail is wanted: first where the
/// parent's cells look largest, which within a level is nearest first. A child that is not ready, or does not fit the
/// budget, simply leaves its part of the parent in place. So no outcome has a hole.
class Selector {
 public:
  struct Context {
    const ViewOptions& options;
    const CullFrustums& frustums;
    TileKeys& keys;
    Requests& requests;
    Stamp stamp, previous;
    bool isMoving;
  };

  struct Outcome {
    std::vector<Node*> held;   ///< All the nodes in use but the roots, parents first.
    std::vector<Node*> spare;  ///< Just made, but with no room in the budget.
    ByLevel<Branch*> lastDrawn;
    double uploads = 0;  ///< Instances of the tiles that are drawn for the first time.
    bool isWaiting = false, isPacing = false, isDeferring = false;
    uint32_t generated = 0, cacheHits = 0;
    bool isShortOfMemory = false, hasGivenUp = false;
  };

  /// Brings in new tiles of about `uploadAllowance` instances at most.
  Selector(const Context& context, double uploadAllowance);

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
  void draw(ZoneTree& tree, Node& node);
  void proposeChildren(ZoneTree& tree, Node& node, bool isWhollyVisible);
  void consider(const Candidate& candidate);
  void collect(const Candidate& candidate);
  void pinAncestors(std::span<ZoneTree* const> trees) const;
  [[nodiscard]] bool isDeferred(int level) const { return context_.options.deferredLevels[level]; }

  Context context_;
  DetailRule rule_;
  double uploadAllowance_;
  std::vector<Candidate> heap_;
  ByLevel<double> spent_;
  ByLevel<bool> isFull_;
  Outcome outcome_;
};

}  // namespace bdg
