#include "base/intervals.h"

namespace bdg {

void Intervals::add(Interval more) {
  if (more.empty()) return;
  const auto first = std::ranges::lower_bound(parts_, more.low, {}, &Interval::high);
  auto last = first;
  for (; last != parts_.end() && last->low <= more.high; ++last) more = more | *last;
  parts_.insert(parts_.erase(first, last), more);
}

void Intervals::add(const Intervals& more) {
  for (const Interval& part : more) add(part);
}

bool Intervals::covers(const Intervals& other) const {
  return std::ranges::all_of(other, [&](const Interval& part) {
    const auto holder = std::ranges::lower_bound(parts_, part.high, {}, &Interval::high);
    return holder != parts_.end() && holder->low <= part.low;
  });
}

Intervals Intervals::operator&(const Intervals& other) const {
  Intervals both;
  for (auto a = begin(), b = other.begin(); a != end() && b != other.end(); ++(a->high < b->high ? a : b)) {
    both.add(*a & *b);
  }
  return both;
}

}  // namespace bdg
