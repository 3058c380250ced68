#pragma once

#include "tasks/job.h"
#include "tiles/tile.h"

namespace bdg {

/// Makes one tile of `volume`, in one step.
class TileJob : public Job {
 public:
  TileSpec spec;

  /// Throws `std::bad_alloc` if the job ran out of memory.
  Tile take();

  bool advance() override;
  [[nodiscard]] Server server() const override;
  [[nodiscard]] VolumeRef volumeToSend() const override;
  void writeRequest(ByteWriter& out) const override;
  void readReply(Buffer reply, size_t bulkBytes) override;

 private:
  [[nodiscard]] Int3 finestStepRead() const;

  Tile tile_;
};

}  // namespace bdg
