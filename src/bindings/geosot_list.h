#pragma once

#include "bindings/values.h"
#include "code/geosot.h"

namespace bdg {

/// A copy of what `packGeoSOT64` of web/codes/geosot.ts makes.
class GeoSotList {
 public:
  explicit GeoSotList(const val& packed)
      : halves_(toVector<uint32_t>(packed["halves"])),
        heights_(toVector<uint32_t>(packed["heights"])),
        levels_(toVector<uint8_t>(packed["levels"])) {}

  [[nodiscard]] size_t size() const { return levels_.size(); }

  GeoSot64 operator()(size_t i) const {
    return {uint64_t{halves_[2 * i + 1]} << 32 | halves_[2 * i],
            heights_.empty() ? std::nullopt : std::optional(heights_[i]), levels_[i]};
  }

 private:
  std::vector<uint32_t> halves_, heights_;
  std::vector<uint8_t> levels_;
};

}  // namespace bdg
