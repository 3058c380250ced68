// Compiled for speed.

#include "ground/fetch.h"

namespace bdg {
namespace {

constexpr int32_t kCopied = -1;
constexpr int32_t kMissing = -2;
constexpr size_t kMostTilesInBatch = 64;

size_t indexOf(Int column, Int row) { return static_cast<size_t>((row + 1) * SampleTile::kSide + column + 1); }

/// The ticks that a tile's samples lie on.
Box reachOf(const TileKey& key) {
  const Int spacing = key.size() / SampleTile::kSquares;
  return {key.box().low - Int3(spacing, spacing, 0), key.box().high + Int3(spacing + 1, spacing + 1, 0)};
}

/// Calls `visit(index in a, column in b, row in b)` for each sample that two tiles share.
void forEachShared(const TileKey& a, const TileKey& b, auto&& visit) {
  const Box shared = reachOf(a) & reachOf(b);
  const int bitsA = a.bits - SampleTile::kBits;
  const int bitsB = b.bits - SampleTile::kBits;
  const Int step = Int{1} << std::max(bitsA, bitsB);
  for (Int y = (shared.low.y + step - 1) & -step; y < shared.high.y; y += step) {
    for (Int x = (shared.low.x + step - 1) & -step; x < shared.high.x; x += step) {
      visit(indexOf((x - a.x) >> bitsA, (y - a.y) >> bitsA), (x - b.x) >> bitsB, (y - b.y) >> bitsB);
    }
  }
}

}  // namespace

Fetch::Fetch(SurfacesRef surfaces) : surfaces_(std::move(surfaces)) {
  for (SurfaceStore* store : {surfaces_->geoidStore(), surfaces_->groundStore()}) {
    if (store == nullptr) continue;
    const TileList wanted = store->takeWanted();
    for (const TileKey& key : wanted.keys()) waiting_.push({store, key});
  }
}

std::optional<std::span<const double>> Fetch::plan(size_t mostPoints) {
  drafts_.clear();
  points_.clear();
  for (; !waiting_.empty() && drafts_.size() < kMostTilesInBatch; waiting_.pop()) {
    const auto [store, key] = waiting_.front();
    if (store->has(key)) continue;
    if (!drafts_.empty() &&
        (store != store_ || key.bits != drafts_.front().key.bits || points_.size() / 2 + kSamples > mostPoints))
      break;
    store_ = store;
    draft(key);
  }
  return drafts_.empty() ? std::nullopt : std::optional(std::span<const double>(points_));
}

double Fetch::coarseSpacing() const {
  const TileKey& key = drafts_.front().key;
  return key.bits == store_->surface().leafBits() ? 0 : nominalMetres(key.size() / SampleTile::kSquares);
}

void Fetch::draft(const TileKey& key) {
  Draft made{.key = key, .sources = std::vector(kSamples, kMissing)};
  store_->surface().forEachTileNear(reachOf(key), [&](const SampleTile& other) {
    if (other.key().bits > key.bits && isOfGround() && surfaces_->groundModel().hasCoarseModel) return;
    forEachShared(key, other.key(), [&](size_t index, Int column, Int row) {
      made.samples[index] = other.sample(column, row);
      made.sources[index] = isVoid(made.samples[index]) ? kMissing : kCopied;
    });
  });
  for (const Draft& other : drafts_) {
    forEachShared(key, other.key, [&](size_t index, Int column, Int row) {
      if (made.sources[index] != kMissing) return;
      made.samples[index] = other.samples[indexOf(column, row)];
      made.sources[index] = other.sources[indexOf(column, row)];
    });
  }

  const Int spacing = key.size() / SampleTile::kSquares;
  std::array<double, SampleTile::kSide> lons{};
  for (Int x = key.x - spacing; double& lon : lons) {
    lon = toDegrees(floorMod(std::exchange(x, x + spacing) + kHalfTurn, kFullTurn) - kHalfTurn);
  }
  size_t size = points_.size();
  points_.resize(size + 2 * kSamples);
  auto source = made.sources.begin();
  for (Int row = -1; row < SampleTile::kSide - 1; ++row) {
    const double lat = std::clamp(toDegrees(key.y + row * spacing), -90.0, 90.0);
    for (const double lon : lons) {
      if (*source == kMissing) {
        *source = static_cast<int32_t>(size / 2);
        points_[size++] = lon;
        points_[size++] = lat;
      }
      ++source;
    }
  }
  points_.resize(size);
  drafts_.push_back(std::move(made));
}

void Fetch::supply(std::span<const double> heights, std::span<const double> seaLevels) {
  const GroundModel* model = isOfGround() ? &surfaces_->groundModel() : nullptr;
  for (Draft& each : std::exchange(drafts_, {})) {
    for (size_t i = 0; i < kSamples; ++i) {
      if (each.sources[i] == kCopied) continue;
      const auto source = static_cast<size_t>(each.sources[i]);
      const double given = heights[source];
      each.samples[i] = static_cast<float>(
          model != nullptr ? model->heightOf(given, seaLevels.empty() ? 0 : seaLevels[source]) : given);
    }
    store_->add(std::make_shared<SampleTile>(each.key, std::move(each.samples)));
  }
}

}  // namespace bdg
