#include "volume/blocks.h"

#include <algorithm>

namespace bdg {

BlockWalk::BlockWalk(VolumeRef volume, int level, Int size) : volume_(std::move(volume)) {
  const Int3& step = stepOf(level);
  const Int layers = std::max<Int>(volume_->bounds().cells(step).size().z, 1);
  depth_ = ceilDiv(layers, ceilDiv(layers, 512));
  across_ = std::clamp<Int>(static_cast<Int>(std::sqrt(size / depth_)), 1, 256);
  rest_ = Window::over(volume_->bounds(), step * Int3(across_, across_, 1));
}

std::optional<Box> BlockWalk::next() {
  while (row_.empty()) {
    if (rest_.cells.empty()) return std::nullopt;
    Window row = rest_;
    row.cells.high.y = row.cells.low.y + 1;
    row_ = volume_->cover(row, Containment::Overlap);
    ++rest_.cells.low.y;
    std::ranges::reverse(row_);
    if (!row_.empty() || rest_.cells.empty()) continue;
    // A volume's parts may lie far apart.
    const std::optional<Part> ahead = volume_->partIn(rest_.cells * rest_.step);
    rest_.cells = ahead ? rest_.cells & ahead->bounds.cells(rest_.step) : Box();
  }
  Span& span = row_.back();
  const Int bottom = span.z0 + layersDone_;
  const Box block{{span.x0, span.y, bottom}, {span.x0 + 1, span.y + 1, std::min(bottom + depth_, span.z1)}};
  layersDone_ = block.high.z == span.z1 ? 0 : layersDone_ + depth_;
  if (layersDone_ == 0 && ++span.x0 == span.x1) row_.pop_back();
  return block * Int3(across_, across_, 1);
}

}  // namespace bdg
