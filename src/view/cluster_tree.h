#pragma once

#include "airspace/airspace.h"
#include "view/cluster.h"

namespace bdg {

/// A quadtree of clusters over a list of small zones. The list is in Z order, so each cluster is a stretch of it, and
/// only those that a camera has needed exist.
class ClusterTree {
 public:
  /// So few zones are all standalone.
  static constexpr size_t kFewZones = 64;

  /// `look` has the kind, level and slice of all that is drawn.
  ClusterTree(const Airspace& airspace, const TileSpec& look, uint8_t traits)
      : airspace_(airspace), look_(look), traits_(traits) {}

  /// Puts `added` in the place of the members with these handles, which are in order, or else of all.
  void replace(std::optional<std::span<const ZoneHandle>> handles, std::vector<ClusterMember> added);

  /// Null if there are only few zones.
  [[nodiscard]] Cluster* root() const { return root_.get(); }
  [[nodiscard]] std::span<const StandaloneZone> fewZones() const { return fewZones_; }

  /// Whether it draws all its zones as finely as the view's level allows.
  [[nodiscard]] bool isLeaf(const Cluster& cluster) const { return cluster.side() <= 16 * stepOf(look_.finest).x; }

  /// Finds its children and its standalone zones.
  void divide(Cluster& cluster) const;

  /// With those that have left it for being larger than `largestIn`.
  [[nodiscard]] Members membersOf(const Cluster& cluster) const;
  [[nodiscard]] Int largestIn(int shift) const { return std::max(Int{1} << (shift - 1), 32 * stepOf(look_.finest).x); }

  /// For the shapes in a cluster of this size.
  [[nodiscard]] TileSpec specAt(int shift) const;

  [[nodiscard]] const Airspace& airspace() const { return airspace_; }
  [[nodiscard]] uint8_t traits() const { return traits_; }

 private:
  void findRoot();

  const Airspace& airspace_;
  TileSpec look_;
  uint8_t traits_;
  std::vector<ClusterMember> members_;
  MemberBlocks blocks_;
  std::unique_ptr<Cluster> root_;
  std::vector<StandaloneZone> fewZones_;
};

}  // namespace bdg
