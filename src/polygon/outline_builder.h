#pragma once

#include <optional>

#include "base/steps.h"
#include "polygon/footprint.h"
#include "polygon/outline.h"

namespace bdg {

/// Makes the outline of a footprint, whose spans must outlive it. `advance` throws on bad input.
///
/// It is cheap to make one for each of a city's buildings: a small footprint takes one step.
class OutlineBuilder final : public Task {
 public:
  explicit OutlineBuilder(const Footprint& footprint) : footprint_(footprint) {}

  OutlineBuilder(const OutlineBuilder&) = delete;
  OutlineBuilder& operator=(const OutlineBuilder&) = delete;

  bool advance() override;
  [[nodiscard]] double progress() const override { return outline_ ? 1 : progress_; }

  /// Once it is done.
  [[nodiscard]] Outline take() { return std::move(outline_).value(); }

 private:
  void tryShortcuts();
  Steps build();

  Footprint footprint_;
  std::optional<Steps> steps_;
  double progress_ = 0;
  std::optional<Outline> outline_;
};

/// All at once.
inline Outline outlineOf(const Footprint& footprint) {
  OutlineBuilder builder(footprint);
  builder.finish();
  return builder.take();
}

}  // namespace bdg
