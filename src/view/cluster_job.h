#pragma once

#include "ground/surfaces.h"
#include "tasks/job.h"
#include "tiles/shared_tile.h"
#include "view/cluster_member.h"

namespace bdg {

/// Makes the two tiles of a cluster.
class ClusterJob final : public Job {
 public:
  TileSpec spec;
  StandIns merged;
  std::vector<ClusterMember> shaped;

  /// For each of `shaped`. `area` holds them all.
  void addVolume(const VolumeRef& added, const Box& area);

  struct Result {
    Instances standIns;
    SharedShapes shapes;
  };

  /// Throws `std::bad_alloc` if the job ran out of memory.
  Result take();

  bool advance() override;
  [[nodiscard]] Server server() const override;
  void writeRequest(ByteWriter& out) const override;
  void readReply(Buffer reply, size_t bulkBytes) override;

 private:
  std::vector<VolumeRef> volumes_;
  SurfacesRef ground_;  ///< Frozen, for all of them.
  Box area_;
  Result result_;
};

}  // namespace bdg
