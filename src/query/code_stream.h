#pragma once

#include <string>

#include "code/cell.h"
#include "volume/blocks.h"

namespace bdg {

/// A volume's codes at one level, a batch at a time, in constant memory.
class CodeStream {
 public:
  /// If `isCompact`, they are the fewest codes of any levels that fill the same space.
  CodeStream(VolumeRef volume, int level, Containment containment, bool isCompact);

  /// Does a short piece of the work, and returns its codes with a line break after each. There may be none yet.
  /// The text lasts until the next call. Returns nothing at the end.
  std::optional<std::string_view> next();

 private:
  /// Each returns false if there was nothing left to do.
  bool writeBlock();
  bool openCell();

  [[nodiscard]] bool isFull(const Cell& cell) const;
  void awaitAll(const Spans& spans, int level);
  void writeAll(const Box& cells);
  char* extend(size_t length);

  VolumeRef volume_;
  int level_;
  Containment containment_;
  std::optional<BlockWalk> blocks_;  ///< Unless it is compact.
  std::optional<Box> block_;         ///< It waits for its ground.
  std::vector<Cell> waiting_;        ///< If it is: cells that overlap the volume, and have yet to be looked into.
  std::string text_;                 ///< Longer than the batch, so that codes can be stored whole registers at a time.
  size_t length_ = 0;
};

}  // namespace bdg
