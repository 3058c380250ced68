#pragma once

#include "bindings/values.h"
#include "cells/cell_tree.h"
#include "volume/survey.h"

namespace bdg {

/// A volume that JavaScript holds until it gives it to an airspace.
struct VolumeBinding {
  VolumeRef volume;
};

inline std::unique_ptr<VolumeBinding> toBinding(VolumeRef volume) {
  return std::make_unique<VolumeBinding>(VolumeBinding{std::move(volume)});
}

/// A footprint on its way to getting its limits.
class FootprintBinding {
 public:
  /// If it is made of 2D `cells`, the rings only show where to survey.
  explicit FootprintBinding(Outline outline, std::shared_ptr<const CellTree> cells = nullptr)
      : outline_(std::make_shared<Outline>(std::move(outline))), cells_(std::move(cells)) {}
  explicit FootprintBinding(std::shared_ptr<const Outline> outline) : outline_(std::move(outline)) {}

  /// The same for the same outline, and all but surely different for another.
  [[nodiscard]] std::string fingerprint() const;

  [[nodiscard]] std::unique_ptr<VolumeBinding> flatPrism(double bottom, double top, double ceiling) const;

  /// The points whose heights `surveyedPrism` needs.
  val survey(double spacing) { return copyOf(survey_.emplace(*outline_, spacing).points()); }

  /// Each limit is a height above a surface, which has a number for each point, or none for the ellipsoid.
  [[nodiscard]] std::unique_ptr<VolumeBinding> surveyedPrism(double lower, const val& lowerSurface, double upper,
                                                             const val& upperSurface, double ceiling) const;

 private:
  [[nodiscard]] std::unique_ptr<VolumeBinding> prism(Limits limits, double ceiling) const;

  std::shared_ptr<const Outline> outline_;
  std::shared_ptr<const CellTree> cells_;
  std::optional<Survey> survey_;
};

}  // namespace bdg
