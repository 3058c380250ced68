#include "tasks/tile_stream.h"

#include "volume/ground_needs.h"

namespace bdg {
namespace {

/// Large enough that a job costs little beside it, and small enough that the tiles ahead stay in the cache.
constexpr Int kCellsInTile = 24'576;
constexpr size_t kTilesAhead = 6;

}  // namespace

TileStream::TileStream(const Zone& zone, int level, Containment containment, Executor& executor)
    : volume_(zone.volume),
      palette_(zone.palette),
      spec_{.resolution = {level, stepOf(level)}, .containment = containment, .color = zone.palette.front()},
      blocks_(volume_, level, kCellsInTile),
      executor_(executor) {}

TileStream::~TileStream() {
  for (const auto& job : jobs_) job->cancelled = true;
}

void TileStream::requestAhead() {
  while (jobs_.size() < (executor_.sharesMemory() ? kTilesAhead : 1)) {
    if (!block_) block_ = blocks_.next();
    if (!block_ || !requestGround(*volume_, {spec_.resolution.step, *block_})) return;
    const auto job = std::make_shared<TileJob>();
    job->volume = frozen(volume_);
    job->spec = spec_;
    job->spec.region = *std::exchange(block_, std::nullopt) * spec_.resolution.step;
    job->isAwaited = true;
    if (executor_.sharesMemory()) {
      executor_.submit(job);
    } else {
      job->run();
    }
    jobs_.push_back(job);
  }
}

TileStream::Status TileStream::advance() {
  current_ = {};
  while (current_.count == 0) {
    requestAhead();
    if (jobs_.empty()) return block_ ? Status::Waiting : Status::Ended;
    if (!jobs_.front()->isFinished()) return Status::Waiting;
    current_ = jobs_.front()->take().instances;
    jobs_.erase(jobs_.begin());
  }
  if (!current_.paletteIndexes.empty()) current_.paint(0, current_.count, palette_.colors());
  return Status::Ready;
}

}  // namespace bdg
