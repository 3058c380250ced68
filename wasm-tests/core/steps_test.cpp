#include "base/steps.h"

#include <doctest/doctest.h>

#include "support.h"

namespace bdg::test {
namespace {

Steps countTo(int* count, int end, std::shared_ptr<int> /*held*/) {
  while (*count < end) {
    if (++*count == 25) fail("too-large", "That is too many.");
    co_yield Steps::kCostOfStep / 4;
  }
}

Steps countTwice(int* count, int end, std::shared_ptr<int> held) {
  co_yield countTo(count, 2, held);
  co_yield countTo(count, end, held);
}

TEST_CASE("steps pause when their costs add up, pass failures on, and free what they hold") {
  const auto held = std::make_shared<int>();
  for (const int end : {10, 30}) {
    int count = 0;
    Steps steps = countTwice(&count, end, held);
    for (const int expected : {4, 8}) {
      CHECK(!steps.advance());
      CHECK(count == expected);
    }
    CHECK(refusalOf([&] { steps.finish(); }) == (end == 10 ? "none" : "too-large"));
    CHECK(count == std::min(end, 25));
  }
  int count = 0;
  CHECK(!countTwice(&count, 20, held).advance());
  CHECK(held.use_count() == 1);
}

}  // namespace
}  // namespace bdg::test
