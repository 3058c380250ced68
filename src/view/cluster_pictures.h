#pragma once

#include "view/cluster_job.h"
#include "view/cluster_tree.h"

namespace bdg {

/// Gives the clusters of a tree their tiles.
///
/// Workers make them. But a cluster that must be drawn now, because it has changed or the camera has swung to it, is
/// patched on this thread: it keeps the shapes that are still right, and gets stand-ins for all its other zones.
class ClusterPictures {
 public:
  ClusterPictures(const ClusterTree& tree, TileKeys& keys) : tree_(tree), keys_(keys) {}

  [[nodiscard]] std::shared_ptr<ClusterJob> jobFor(Cluster& cluster) const;

  /// Takes the result of a finished job.
  void adopt(Cluster& cluster, ClusterJob& job) const;

  /// Its picture is so few boxes that a patch is quicker than a job, and is final.
  [[nodiscard]] bool isTrivial(const Cluster& cluster) const;

  void patch(Cluster& cluster) const;

 private:
  /// The places of the members that are large enough for shapes of their own.
  [[nodiscard]] std::vector<uint32_t> chooseShaped(const Cluster& cluster, Members members) const;
  [[nodiscard]] StandIns merge(const Cluster& cluster, Members members, std::span<const uint32_t> shaped) const;
  void setStandIns(Cluster& cluster, Instances boxes, const StandIns& merged) const;
  [[nodiscard]] DrawTileRef tileOf(const Cluster& cluster, Instances instances, std::vector<DrawTile::ZoneRange> ranges,
                                   uint8_t traits) const;

  const ClusterTree& tree_;
  TileKeys& keys_;
};

}  // namespace bdg
