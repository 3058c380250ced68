#pragma once

#include "ground/surfaces.h"

namespace bdg {

/// Fetches the tiles that some work has found missing, a batch at a time: the caller asks a model about `plan`'s
/// points, and gives the answer to `supply`. No point is asked about that any tile holds, or another in the batch.
class Fetch {
 public:
  /// Takes over the tiles that are wanted.
  explicit Fetch(SurfacesRef surfaces);

  /// The points of the next few tiles: lon, lat, lon, lat, …. Nothing at the end. A batch that is not supplied is lost.
  std::optional<std::span<const double>> plan(size_t mostPoints);

  /// Whether the batch is of the ground, and not of the geoid.
  [[nodiscard]] bool isOfGround() const { return store_ == surfaces_->groundStore(); }

  /// Metres between the batch's points if they are only for drawing, and else 0.
  [[nodiscard]] double coarseSpacing() const;

  /// `seaLevels` may be empty unless the ground's model `needsSeaLevel` for one of the heights.
  void supply(std::span<const double> heights, std::span<const double> seaLevels);

 private:
  static constexpr size_t kSamples = size_t{SampleTile::kSide} * SampleTile::kSide;

  struct Draft {
    TileKey key;
    std::vector<float> samples = std::vector<float>(kSamples);
    /// For each sample, its place among the points, or -1 if another tile had it.
    std::vector<int32_t> sources;
  };

  void draft(const TileKey& key);

  SurfacesRef surfaces_;
  Queue<std::pair<SurfaceStore*, TileKey>> waiting_;
  SurfaceStore* store_ = nullptr;
  std::vector<Draft> drafts_;
  std::vector<double> points_;
};

}  // namespace bdg
