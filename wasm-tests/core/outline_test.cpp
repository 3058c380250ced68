#include <doctest/doctest.h>

#include "footprints.h"
#include "polygon/scanline.h"

namespace bdg::test {
namespace {

constexpr Footprint kSmaller{.bias = Bias::Smaller};

Path box(double west, double south, double east, double north) {
  return {{west, south}, {east, south}, {east, north}, {west, north}};
}

Path latticeRing(Random& random, Int size, Int vertices) {
  Path ring;
  for (Int i = 0; i < vertices; ++i) {
    ring.emplace_back(random.integer(0, size), random.integer(0, size));
    if (i > 0 && random.chance(0.4)) ring[i][static_cast<int>(i % 2)] = ring[i - 1][static_cast<int>(i % 2)];
  }
  return ring;
}

int windingOf(const Path& ring, glm::dvec2 p) {
  int winding = 0;
  for (size_t i = 0; i < ring.size(); ++i) {
    const glm::dvec2 a = ring[i] - p;
    const glm::dvec2 b = ring[(i + 1) % ring.size()] - p;
    if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) winding += b.y > 0 ? 1 : -1;
  }
  return winding;
}

std::optional<Outline> unlessFlat(const std::vector<Paths>& parts, const Footprint& how = {}) {
  std::optional<Outline> outline;
  const std::string refusal = refusalOf([&] { outline = outlineFrom(parts, how); });
  CHECK(refusal == (outline ? "none" : "invalid-geometry"));
  return outline;
}

bool holds(const std::optional<Outline>& outline, glm::dvec2 place) { return outline && test::holds(*outline, place); }

/// Every edge has the inside on its left, and the outside on its right.
bool isBoundary(const Outline& outline) {
  return std::ranges::all_of(edgesOf(outline), [&](const Edge& edge) {
    const glm::dvec2 run(edge.to - edge.from);
    const Point place = edge.from + Point(run * 0.4371);
    const Point left(glm::normalize(glm::dvec2(-run.y, run.x)) * 100.0);
    return glm::length(run) < 1e5 || (outline.covers(place + left) && !outline.covers(place - left));
  });
}

Int columnsOf(const Outline& outline, int level, Containment containment) {
  Int count = 0;
  for (const Run& run :
       scanColumns(outline, Window::over(outline.bounds().toTicks(0, 1), stepOf(level)), containment)) {
    count += run.x1 - run.x0;
  }
  return count;
}

}  // namespace

TEST_CASE("outline: a ring on a lattice holds what it winds round, however it is written") {
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Path ring = latticeRing(random, 6, random.integer(3, 14));
    Path rewritten;
    for (size_t i = ring.size(); i > 0; --i) {
      const glm::dvec2 from = ring[(i + 2) % ring.size()];
      for (int step = 0; step < 4; ++step) rewritten.push_back(glm::mix(from, ring[(i + 1) % ring.size()], step / 4.0));
    }
    const auto larger = unlessFlat({{ring}});
    const auto same = unlessFlat({{rewritten}});
    const auto smaller = unlessFlat({{ring}}, kSmaller);
    for (const auto* outline : {&larger, &same, &smaller}) CHECK((!*outline || isBoundary(**outline)));
    for (int i = 0; i < 40; ++i) {
      const glm::dvec2 place(random.real(0, 6), random.real(0, 6));
      CHECK((windingOf(ring, place) == 0 || holds(larger, place)));
      CHECK(holds(same, place) == holds(larger, place));
      CHECK(holds(smaller, place) == (windingOf(ring, place) % 2 != 0));
    }
  }
}

TEST_CASE("outline: tangled polygons have only true edges, and erring smaller keeps only what every reading has") {
  for (uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Paths> parts(random.integer(1, 3));
    for (Paths& part : parts) {
      for (Int ring = random.integer(1, 3); ring > 0; --ring)
        part.push_back(latticeRing(random, 7, random.integer(3, 6)));
      if (random.chance(0.3)) part.push_back(box(0, 0, 7, 7));
    }
    const auto larger = unlessFlat(parts);
    const auto smaller = unlessFlat(parts, kSmaller);
    for (const auto* outline : {&larger, &smaller}) CHECK((!*outline || isBoundary(**outline)));
    for (int i = 0; i < 40; ++i) {
      const glm::dvec2 place(random.real(0, 7), random.real(0, 7));
      const bool isInJustOneRing = std::ranges::any_of(parts, [&](const Paths& part) {
        return std::ranges::count_if(part, [&](const Path& ring) { return windingOf(ring, place) != 0; }) == 1;
      });
      CHECK((!holds(smaller, place) || isInJustOneRing));
      CHECK((!holds(smaller, place) || holds(larger, place)));
    }
  }
}

TEST_CASE("outline: a cap that wanders back and forth is the same wherever it starts, and keeps its holes") {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const double pole = random.among({1.0, -1.0});
    // Once round the Earth, in the plane. It may cross itself.
    Path unrolled{{0, 60 * pole}};
    while (unrolled.back().x < 270) {
      unrolled.emplace_back(unrolled.back().x + 30 * random.integer(-1, 3), pole * (50 + 5 * random.integer(0, 4)));
    }
    const double shift = 30 * random.integer(-6, 6);
    Path ring = unrolled;
    for (glm::dvec2& p : ring) p.x = std::remainder(p.x + shift, 360);
    std::ranges::rotate(ring, ring.begin() + random.integer(0, std::ssize(ring) - 1));
    unrolled.insert(unrolled.end(), {{360, 60 * pole}, {360, 90 * pole}, {0, 90 * pole}});

    const std::vector<Paths> parts{{box(170, 80 * pole, -170, 82 * pole), ring}};
    const Outline larger = outlineFrom(parts);
    const Outline smaller = outlineFrom(parts, kSmaller);
    for (int i = 0; i < 200; ++i) {
      const glm::dvec2 place(random.real(0, 360), pole * random.real(40, 90));
      int winding = 0;
      for (const double turn : {-360, 0, 360}) winding += windingOf(unrolled, place + glm::dvec2(turn, 0));
      const glm::dvec2 shifted(std::remainder(place.x + shift, 360), place.y);
      const bool isInHole = std::abs(shifted.x) > 170 && std::abs(pole * place.y - 81) < 1;
      if (winding != 0) CHECK(holds(larger, shifted) == !isInHole);
      if (pole * place.y < 50) CHECK_FALSE(holds(larger, shifted));
      CHECK(holds(smaller, shifted) == (winding % 2 != 0 && !isInHole));
    }
  }
}

TEST_CASE("outline: rings nest by where they lie") {
  const Path shell = box(0, 0, 9, 9);
  const Path hole = box(1, 1, 6, 6);
  const glm::dvec2 rim(8, 8);
  const glm::dvec2 middle(3, 3);
  for (const Footprint& how : {Footprint(), kSmaller}) {
    const bool isLarger = how.bias == Bias::Larger;
    CHECK(holds(outlineFrom({{hole, shell}}, how), rim));
    CHECK_FALSE(holds(outlineFrom({{hole, shell}}, how), middle));
    CHECK(holds(outlineFrom({{hole, box(7, 7, 9, 9)}}, how), rim));
    CHECK(holds(outlineFrom({{shell, hole, box(2, 2, 4, 4)}}, how), middle) == isLarger);
    CHECK_FALSE(holds(outlineFrom({{shell, hole, hole}}, how), middle));
    CHECK_FALSE(holds(outlineFrom({{shell, hole, box(2, 2, 7, 4)}}, how), middle));
    CHECK_FALSE(holds(outlineFrom({{shell, box(0, 0, 4, 4)}}, how), middle));
    CHECK(holds(unlessFlat({{shell, shell}}, how), middle) == isLarger);

    const Outline stickingOut = outlineFrom({{shell, box(2, 2, 11, 4)}}, how);
    CHECK(holds(stickingOut, rim));
    CHECK(holds(stickingOut, middle) == isLarger);
    CHECK(holds(stickingOut, {10, 3}) == isLarger);
  }
}

TEST_CASE("outline: of hundreds of holes, some touch or overlap, and some hold other parts") {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Paths> parts{{box(-1, -1, 64, 64)}};
    for (int i = 0; i < 256; ++i) {
      const glm::dvec2 corner(4 * (i % 16), 4 * (i / 16));
      const double size = random.among({2.0, 3.0, 4.0, 4.5});
      parts[0].push_back({corner, corner + glm::dvec2(size, 0), corner + glm::dvec2(0.5, 3)});
      if (random.chance(0.1))
        parts.push_back({{corner + 0.5, corner + glm::dvec2(seed % 2 == 0 ? 1 : 4, 0.5), corner + 1.0}});
    }
    for (const Footprint& how : {Footprint(), kSmaller}) {
      const Outline outline = outlineFrom(parts, how);
      CHECK(isBoundary(outline));
      for (int i = 0; i < 500; ++i) {
        const glm::dvec2 place(random.real(0, 59), random.real(0, 59));
        const bool isInside = std::ranges::any_of(parts, [&](const Paths& part) {
          const auto winds = [&](const Path& ring) { return windingOf(ring, place) != 0; };
          return winds(part[0]) && std::none_of(part.begin() + 1, part.end(), winds);
        });
        CHECK(holds(outline, place) == isInside);
      }
    }
  }
}

TEST_CASE("outline: parts that share a slanting border leave no crack, though rounding takes a vertex off it") {
  for (int i = 1; i < 40; ++i) {
    const glm::dvec2 a = glm::dvec2(3, 2) * (i / 97.0);
    const glm::dvec2 b = glm::dvec2(3, 2) * (1 - i / 89.0);
    const Outline outline = outlineFrom({{{{0, 0}, {3, 0}, {3, 2}}}, {{{0, 0}, a, b, {3, 2}, {0, 2}}}});
    CHECK(columnsOf(outline, 2, Containment::Inside) == 24);
  }
}

TEST_CASE("outline: overlapping parts are united without crossing every pair") {
  // Some 9 million crossings, of which the limit allows one.
  Random random(1);
  std::vector<Paths> parts(3000, Paths(1));
  for (Paths& part : parts) {
    const glm::dvec2 centre(random.real(0, 0.1), random.real(0, 0.1));
    for (int i = 0; i < 16; ++i) part[0].push_back(centre + unitCircle(22.5 * i));
  }
  const Outline outline = outlineFrom(parts);
  CHECK(edgesOf(outline).size() < 400);
  CHECK(isBoundary(outline));
  for (const Paths& part : parts) CHECK(holds(outline, glm::mix(part[0][0], part[0][8], 1e-6)));
}

TEST_CASE("outline: a large ring is made in many steps, and a building in one") {
  Random random(2);
  const auto stepsFor = [&](int vertices) {
    Path ring;
    for (int i = 0; i < vertices; ++i) ring.push_back(unitCircle(360.0 * i / vertices) * random.real(0.5, 1));
    const PackedFootprint packed({{ring}});
    OutlineBuilder builder(packed.as({}));
    int steps = 1;
    for (double progress = 0; !builder.advance(); ++steps)
      CHECK(std::exchange(progress, builder.progress()) <= builder.progress());
    CHECK(edgesOf(builder.take()).size() == vertices);
    return steps;
  };
  CHECK(stepsFor(12) == 1);
  CHECK(stepsFor(40'000) > 40);
}

TEST_CASE("outline: every kind survives the trip to another module, and has a fingerprint of its own") {
  const Footprint point{.kind = Footprint::Kind::Centre, .radius = 500};
  std::vector<uint64_t> fingerprints;
  for (const double x : {1.0, 1.000000001}) {
    for (const Outline& outline : {outlineFrom({{box(0, 0, x, 1)}}), outlineFrom({{box(0, 0, 3, 3), box(x, 1, 2, 2)}}),
                                   outlineFrom({{{{x, 1}}}}, point)}) {
      ByteWriter out;
      outline.write(out);
      ByteReader in(out.bytes());
      const Outline copy = Outline::read(in);
      CHECK(columnsOf(copy, 6, Containment::Center) == columnsOf(outline, 6, Containment::Center));
      CHECK(copy.fingerprint() == outline.fingerprint());
      CHECK(std::ranges::count(fingerprints, outline.fingerprint()) == 0);
      fingerprints.push_back(outline.fingerprint());
    }
  }
}

}  // namespace bdg::test
