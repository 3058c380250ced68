#pragma once

#include "view/choice.h"
#include "view/cluster_pictures.h"
#include "view/detail_rule.h"
#include "view/tile_trees.h"

namespace bdg {

/// One choice of the clusters to draw.
///
/// It starts from the roots, and splits first the clusters that look largest. One stays as it is until all that
/// replaces it in view is ready, and fits the budget. So no outcome has a hole.
class ClusterSelector {
 public:
  struct Outcome : Progress {
    std::vector<DrawTileRef> drawTiles;
    std::vector<const StandaloneZone*> standalone;  ///< The zones that those leave out, in view or not.
    std::vector<OrientedBox> unseen;                ///< Of the clusters that are left out.
    ByLevel<double> spent;
    Cluster* lastSplit = nullptr;
  };

  /// `trees` get the roots of standalone zones ready.
  ClusterSelector(const Choice& choice, ShownZones& zones, TileTrees& trees, Cache& cache);

  Outcome choose() &&;

 private:
  struct Candidate {
    double priority;
    const ClusterTree* tree;
    Cluster* cluster;
  };

  void hold(const ClusterTree& tree, Cluster& cluster);
  void show(const ClusterTree& tree, Cluster& cluster);
  [[nodiscard]] bool wantsSplit(const ClusterTree& tree, Cluster& cluster, double distance);
  bool split(const Candidate& candidate);
  bool isReady(const Candidate& candidate, std::span<Cluster* const> children);
  void draw(const Candidate& candidate);
  void request(const ClusterTree& tree, Cluster& cluster, double priority);
  bool afford(double work);
  void retire(Cluster& cluster);

  const Choice& choice_;
  ShownZones& zones_;
  TileTrees& trees_;
  Cache& cache_;
  DetailRule rule_;
  std::vector<Candidate> heap_;
  ByLevel<double> spent_;
  double work_ = 0;
  bool isFull_ = false;
  Outcome outcome_;
};

}  // namespace bdg
