#pragma once

#include "volume/volume.h"

namespace bdg {

/// Halves a window until the covers of some volumes in each part are a short step, or the part is one column.
/// It leaves out the parts in which any of them has nothing. Volumes after the first may be at another turn.
///
///     for (WindowWalk walk({&volume}, whole); !walk.isDone(); co_yield walk.cost()) {
///       if (const std::optional<Window> window = walk.next()) use(volume.cover(*window, containment));
///     }
class WindowWalk {
 public:
  /// What a part waits for: the ground that its cells need, or all that exact queries in it do.
  enum class Ground : uint8_t { OfCells, Exact };

  /// The volumes outlive it.
  WindowWalk(std::vector<const Volume*> volumes, const Window& whole, Ground ground = Ground::OfCells);
  /// Over all of a volume's cells.
  WindowWalk(const Volume& volume, const Int3& step)
      : WindowWalk({&volume}, volume.bounds().empty() ? Window{step} : Window::over(volume.bounds(), step)) {}

  [[nodiscard]] bool isDone() const { return waiting_.empty(); }

  /// Nothing if this call only halved a part or dropped it, or has asked for the ground under it.
  std::optional<Window> next();

  /// Of the last call, with the covers of what it gave, in the units of `Steps`.
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] double progress() const;

 private:
  struct Part {
    Box cells;
    double share;
  };

  std::vector<const Volume*> volumes_;
  Int3 step_;
  Ground ground_;
  std::vector<Part> waiting_;
  double cost_ = 0, done_ = 0;
};

}  // namespace bdg
