#pragma once

// The ground that work on a volume needs. All of this belongs to the main thread.
//
// A request returns whether the ground is there. If not, the missing tiles are wanted, and `finishTask` fetches them
// before the task's next step: `while (!requestGround(volume, window)) co_yield Steps::kCostOfStep;`. What is there
// stays until that step ends. Boxes may be at any turn of the Earth.

#include "base/steps.h"
#include "volume/extrusion.h"

namespace bdg {

/// For its cells in a window. Throws if the model has a void under them, or if the window is past `isGroundAffordable`.
bool requestGround(const Volume& volume, const Window& window);
/// For exact queries in a box.
inline bool requestGround(const Volume& volume, const Box& box) { return requestGround(volume, {Int3(1), box}); }

/// For a query that cannot wait, and takes safe answers for voids and for more than can be held. It never throws.
void requestGroundAt(const Volume& volume, const Window& window);

/// Whether the ground under a window can be held at once. If not, take its halves.
bool isGroundAffordable(const Volume& volume, const Window& window);

/// For drawing a box in columns `step` ticks wide, where samples that far apart will do.
bool requestGroundToDraw(const Volume& volume, const Box& box, Int step);

/// The volume on the ground as it is now known, for other threads. Coarse samples stand in for those that are missing.
VolumeRef frozen(const VolumeRef& volume);

/// Whether samples have come since `copy` was frozen from `volume`, which could make it look different.
bool isOutdated(const Volume& copy, const Volume& volume);

/// Fetches what lies under new volumes, the smallest first, within `SurfaceStore::kBudget`. Null ones are passed over.
/// Throws if the model has a void under one of them.
Steps prefetchGround(std::span<const Volume* const> volumes, std::function<void(double share)> report);

class GroundPrefetch final : public SteppedTask {
 public:
  /// The volumes must live for as long as it is advanced. Any may be null.
  explicit GroundPrefetch(std::vector<const Volume*> volumes) : volumes_(std::move(volumes)) {}

 private:
  Steps run() override {
    return prefetchGround(volumes_, [this](double share) { report(share); });
  }

  std::vector<const Volume*> volumes_;
};

}  // namespace bdg
