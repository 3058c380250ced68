#pragma once

#include <string>

#include "base/steps.h"
#include "volume/volume.h"

namespace bdg {

/// A volume's codes at one level, a batch at a time, in constant memory. A step ends when a batch is full.
class CodeStream final : public SteppedTask {
 public:
  /// If `isCompact`, they are the fewest codes of any levels that fill the same space.
  CodeStream(VolumeRef volume, int level, Containment containment, bool isCompact)
      : volume_(std::move(volume)), level_(level), containment_(containment), isCompact_(isCompact) {}

  /// The codes that have been made since the last call, with a line break after each. There may be none.
  /// The text lasts until the next step.
  std::string_view take() { return {text_.data(), std::exchange(length_, 0)}; }

 private:
  Steps run() override;
  Steps writeAll(Window whole);
  Steps writeSpans(const Spans& spans);
  Steps writeCompact(Window whole, int level);
  Steps checkFull(Cell cell, bool& isFull);
  Steps checkFilled(Window whole, Containment containment, bool& isFilled);

  char* extend(size_t length);
  /// A step's cost if the batch is full.
  [[nodiscard]] double orEndOfBatch(double cost) const;

  VolumeRef volume_;
  int level_;
  Containment containment_;
  bool isCompact_;
  std::string text_;  ///< Longer than the batch, so that codes can be stored whole registers at a time.
  size_t length_ = 0;
};

}  // namespace bdg
