#pragma once

#include <unordered_set>
#include <utility>

#include "base/hash.h"
#include "base/queue.h"
#include "ground/height_field.h"

namespace bdg {

/// Tiles in the order in which they were added, each once.
class TileList {
 public:
  void add(const TileKey& key) {
    if (seen_.insert(key).second) keys_.push_back(key);
  }
  [[nodiscard]] bool has(const TileKey& key) const { return seen_.contains(key); }
  [[nodiscard]] const std::vector<TileKey>& keys() const { return keys_; }

 private:
  struct Hash {
    size_t operator()(const TileKey& key) const {
      return static_cast<size_t>(scrambled(scrambled(key.x + key.bits) + key.y));
    }
  };
  std::vector<TileKey> keys_;
  std::unordered_set<TileKey, Hash> seen_;
};

/// Keeps a surface within its memory, and lists the tiles that are wanted of its model. It belongs to the main thread.
class SurfaceStore {
 public:
  /// Tiles that keep their samples: 6 KB each.
  static constexpr size_t kMostSampled = 16'384;
  /// Tiles that keep only their range, or are level: 0.2 KB each.
  static constexpr size_t kMostMeasured = 262'144;
  /// The most tiles that are fetched for one load, or may be needed at once. It holds a circle of 30 km up to 68°.
  static constexpr size_t kBudget = kMostSampled / 2;

  /// Further tiles are left for whoever needs them to ask for again.
  static constexpr size_t kMostWanted = 1024;

  /// Goes up whenever any store finds a tile missing, so that whoever runs a task knows to stop and fetch.
  static inline uint32_t misses = 0;

  /// `name` is the model's, for messages.
  SurfaceStore(HeightField& surface, const char* name);
  SurfaceStore(const SurfaceStore&) = delete;
  SurfaceStore& operator=(const SurfaceStore&) = delete;

  [[nodiscard]] const HeightField& surface() const { return surface_; }

  /// Whether a tile has its samples, or is made up of finer ones that have. They are then the last to be dropped.
  [[nodiscard]] bool has(const TileKey& key) const;
  /// As `has`, but a tile that is missing is wanted.
  bool request(const TileKey& key);
  /// As `request`, for each leaf under a small area, which is refused if it has a void.
  bool requestOver(const Box& area);

  [[nodiscard]] size_t wanted() const { return wanted_.keys().size(); }
  [[nodiscard]] TileList takeWanted() { return std::exchange(wanted_, {}); }

  void add(HeightField::TileRef tile);

  [[nodiscard]] bool hasDropped() const { return hasDropped_; }
  [[nodiscard]] std::span<const TileKey> voidTiles() const { return voids_; }

  /// Throws if the surface over an area of a leaf depends on a void. The voids are then forgotten, as they may pass.
  void checkVoids(const TileKey& leaf, const Box& area);

 private:
  void makeRoom();

  HeightField& surface_;
  const char* name_;
  TileList wanted_;
  Queue<TileKey> sampled_, measured_;  ///< The oldest first.
  std::vector<TileKey> voids_;
  bool hasDropped_ = false;
};

[[noreturn]] void refuseTooMuchGround();

/// `given` is what the model gave.
[[noreturn]] void refuseSample(const char* model, double given, double lon, double lat);

}  // namespace bdg
