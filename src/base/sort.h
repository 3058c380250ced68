#pragma once

#include <algorithm>
#include <functional>

namespace bdg {

/// Heapsort, in order of a key. Each use of `std::sort` adds 10 KB to what a page downloads, and each of this 1 KB.
/// On the short lists that tiles have it is about as fast.
template <class Key = std::identity>
void sortBy(auto&& range, Key key = {}) {
  std::ranges::make_heap(range, {}, key);
  std::ranges::sort_heap(range, {}, key);
}

}  // namespace bdg
