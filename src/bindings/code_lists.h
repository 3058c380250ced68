#pragma once

#include <functional>

#include "bindings/values.h"
#include "code/cell_key.h"

namespace bdg {

/// Gives the cells of a `CodeSource` of web/codes/lists.ts to `take`, some at a time, with the index of the first.
void readList(const val& source, const std::function<void(size_t, std::span<const CellKey>)>& take);

}  // namespace bdg
