#pragma once

#include "bindings/values.h"
#include "view/options.h"

namespace bdg {

/// From the `ViewOptions` of the public API, with `time` in milliseconds. Throws, naming the option at fault.
ViewOptions readViewOptions(const val& given);

}  // namespace bdg
