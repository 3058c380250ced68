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

bool Intervals::covers(const Interval& other) const {
  const auto holder = std::ranges::lower_bound(parts_, other.high, {}, &Interval::high);
  return other.empty() || (holder != parts_.end() && holder->low <= other.low);
}

bool Intervals::covers(const Intervals& other) const {
  return std::ranges::all_of(other, [&](const Interval& part) { return covers(part); });
}

Intervals Intervals::operator&(const Intervals& other) const {
  Intervals both;
  for (auto a = begin(), b = other.begin(); a != end() && b != other.end(); ++(a->high < b->high ? a : b)) {
    both.add(*a & *b);
  }
  return both;
}

std::vector<Interval> gapsIn(const Intervals& intervals, const Interval& whole) {
  std::vector<Interval> gaps;
  double from = whole.low;
  for (const Interval& part : intervals) {
    if (from < std::min(part.low, whole.high)) gaps.push_back({from, std::min(part.low, whole.high)});
    from = std::max(from, part.high);
  }
  if (from < whole.high) gaps.push_back({from, whole.high});
  return gaps;
}

}  // namespace bdg
