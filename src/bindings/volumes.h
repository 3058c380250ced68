#pragma once

#include "bindings/surfaces.h"
#include "bindings/values.h"
#include "volume/volume.h"

namespace bdg {

/// A volume that JavaScript holds until it gives it to an airspace.
struct VolumeBinding {
  VolumeRef volume;
};

inline std::unique_ptr<VolumeBinding> toBinding(VolumeRef volume) {
  return std::make_unique<VolumeBinding>(VolumeBinding{std::move(volume)});
}

}  // namespace bdg
