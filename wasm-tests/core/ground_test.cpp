#include <doctest/doctest.h>

#include "shapes.h"

namespace bdg::test {
namespace {

Box areaWithin(Random& random, const Box& whole) {
  const Int size = Int{1} << random.integer(2, 17);
  const Int3 low(random.integer(whole.low.x, whole.high.x - 1), random.integer(whole.low.y, whole.high.y - 1), 0);
  return whole & Box{low, low + Int3(random.integer(1, size), random.integer(1, size), 1)};
}

TEST_CASE("the highest of an envelope is that which sampling finds") {
  Random random(81);
  for (int round = 0; round < 500; ++round) {
    const auto any = [&] { return random.among({0.0, random.real(-5, 5), random.real(-5, 5)}); };
    const Envelope envelope{0, any(), any(), any(), {std::abs(any()), std::abs(any())}};
    const glm::dvec2 low(random.real(0, 0.6), random.real(0, 0.6));
    const glm::dvec2 high = glm::mix(low, glm::dvec2(1), random.real(0, 1));
    double highest = -kUnlimited;
    for (int i = 0; i <= 30; ++i) {
      for (int k = 0; k <= 30; ++k)
        highest =
            std::max(highest, envelope.at(std::lerp(low.x, high.x, i / 30.0), std::lerp(low.y, high.y, k / 30.0)));
    }
    REQUIRE(Interval{-1e-12, 4e-3}.holds(envelope.highestIn(low, high) - highest));
  }
}

TEST_CASE("the ground over an area holds that at its points, and is that over its parts") {
  Random random(82);
  for (const Int3& centre : {Int3(0), Int3(kHalfTurn, -30 * kDegree, 0)}) {
    const SurfacesRef surfaces = sampledGround();
    const HeightField& ground = *surfaces->datumOf(Reference::Ground).surface;
    const Box whole{centre - Int3(100'000, 100'000, 0), centre + Int3(100'000, 100'000, 1)};
    CHECK_FALSE(isKnown(ground.over(whole)));
    while (!ground.store()->requestOver(whole)) fetchWanted(surfaces, hills);
    for (int round = 0; round < 500; ++round) {
      const Box area = areaWithin(random, whole);
      const Interval heights = ground.over(area);
      const Interval atPoint = ground.at(glm::mix(glm::dvec2(area.low), glm::dvec2(area.high), random.real(0, 1)));
      REQUIRE((heights | atPoint) == heights);
      if (area.size().x < 2) continue;
      std::pair parts(area, area);
      parts.first.high.x = parts.second.low.x = random.integer(area.low.x + 1, area.high.x - 1);
      REQUIRE((ground.over(parts.first) | ground.over(parts.second)) == heights);
    }
  }
}

TEST_CASE("a worker that gets only the ground that a window needs finds the same cells") {
  Random random(83);
  const VolumeRef volume = overHills({{star(random, {117.1, 39.1}, 0.01, 0.04, 9)}}, 120);
  for (int round = 0; round < 60; ++round) {
    const Int3 step =
        random.chance(0.5) ? stepOf(static_cast<int>(random.integer(3, 9))) : Int3(Int{512} << random.integer(0, 9));
    Window window = Window::over(areaWithin(random, flattened(volume->bounds())), step);
    window.cells = {{window.cells.low.x, window.cells.low.y, -9999},
                    {window.cells.low.x + 20, window.cells.low.y + 20, 9999}};
    ByteWriter out;
    writeVolume(out, *volume);
    writeGround(out, *volume, window.cells * step, std::min(step.x, step.y));
    ByteReader in(out.bytes());
    const VolumeRef copy = readGround(in, readVolume(in));
    REQUIRE(copy->cover(window, Containment::Overlap) == volume->cover(window, Containment::Overlap));
  }
}

TEST_CASE("runs of columns over hills have the cells that each column has alone") {
  Random random(84);
  const VolumeRef volume = overHills({{star(random, {-58.4, -34.6}, 0.002, 0.01, 9)}}, 120);
  for (int round = 0; round < 60; ++round) {
    const Int3& step = stepOf(static_cast<int>(random.integer(4, 10)));
    const Containment mode = random.among({Containment::Overlap, Containment::Center, Containment::Inside});
    const Box all = volume->bounds().cells(step);
    const Int3 corner = floorDiv(areaWithin(random, flattened(volume->bounds())).low, step);
    const Box cells{{corner.x, corner.y, all.low.z}, {corner.x + 90, corner.y + 12, all.high.z}};
    Spans together;
    for (const Span& span : volume->cover({step, cells}, mode)) {
      for (Int x = span.x0; x < span.x1; ++x) together.push_back({span.y, x, x + 1, span.z0, span.z1});
    }
    Spans alone;
    forEachCell(flattened(cells), [&](const Int3& at) {
      std::ranges::copy(volume->cover({step, {{at.x, at.y, all.low.z}, {at.x + 1, at.y + 1, all.high.z}}}, mode),
                        std::back_inserter(alone));
    });
    REQUIRE(together == alone);
  }
}

}  // namespace
}  // namespace bdg::test
