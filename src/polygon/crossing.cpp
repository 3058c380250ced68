#include "polygon/crossing.h"

namespace bdg {
namespace {

/// The whole part and the fraction of `length * part / whole`, where `part` is from 0 to `whole`.
std::pair<Int, double> share(Int length, Wide part, Wide whole) {
  __extension__ using Wrapping = unsigned __int128;
  auto quotient =
      static_cast<Int>(static_cast<double>(part) / static_cast<double>(whole) * static_cast<double>(length));
  // The two products overflow, but their difference does not.
  auto rest = static_cast<Wide>(static_cast<Wrapping>(part) * length - static_cast<Wrapping>(whole) * quotient);
  for (; rest < 0; rest += whole) --quotient;
  for (; rest >= whole; rest -= whole) ++quotient;
  return {quotient, static_cast<double>(rest) / static_cast<double>(whole)};
}

}  // namespace

Crossing crossingOf(const RisingEdge& a, const RisingEdge& b) {
  const Point run = a.high - a.low;
  const Point otherRun = b.high - b.low;
  const Wide whole = exactCross(run, otherRun);
  const int sign = whole < 0 ? -1 : 1;
  const Wide part = exactCross(b.low - a.low, otherRun) * sign;
  const auto [x, xFraction] = share(run.x, part, whole * sign);
  const auto [y, yFraction] = share(run.y, part, whole * sign);
  return {a.low.y + y, yFraction, a.low.x + x, xFraction};
}

}  // namespace bdg
