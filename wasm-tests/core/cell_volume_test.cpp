#include "cells/cell_volume.h"

#include <doctest/doctest.h>

#include "cells/cell_painter.h"
#include "cells/cell_tree_builder.h"
#include "scene.h"

namespace bdg::test {
namespace {

std::shared_ptr<const CellVolume> volumeOf(const std::vector<Cell>& cells) {
  CellTreeBuilder builder;
  for (const Cell& cell : cells) builder.add(cell);
  builder.finish();
  return std::make_shared<CellVolume>(builder.tree());
}

/// Of the stand-ins, of which the first holds all the cells.
std::vector<double> aggregatesOf(const CellVolume& volume, std::vector<double> values,
                                 Aggregate aggregate = Aggregate::Max) {
  CellPainter painter(volume.sharedTree());
  painter.coloring = {{glm::vec4(1)}, true, std::move(values), aggregate};
  painter.finish();
  return painter.aggregates;
}

Int3 anyTickNear(Random& random, const Int3& centre, Int spread) {
  return centre +
         Int3(random.integer(-spread, spread), random.integer(-spread, spread), random.integer(-spread, spread));
}

/// Cells that repeat and lie in one another, about a corner at which those of every level meet.
struct Heap {
  Heap(Random& random, int coarsest)
      : centre(random.among({Int{0}, kHalfTurn, -60 * kDegree}), random.among({Int{0}, 40 * kDegree}), 0) {
    for (int i = 0; i < 30; ++i) {
      const int level = i == 9 ? coarsest : random.among({6, 7, 7, 7, 7});
      cells.push_back({floorDiv(anyTickNear(random, centre, i % 2 == 0 ? 600 : 6000), stepOf(level)), level});
    }
    volume = volumeOf(cells);
  }

  [[nodiscard]] std::optional<uint32_t> ownerOf(const Int3& tick) const {
    std::optional<uint32_t> owner;
    for (uint32_t i = 0; i < cells.size(); ++i) {
      if (cells[i].box().contains({tick, tick + Int{1}}) && (!owner || cells[i].level >= cells[*owner].level))
        owner = i;
    }
    return owner;
  }

  Int3 centre;
  std::vector<Cell> cells;
  std::shared_ptr<const CellVolume> volume;
};

TEST_CASE("a set of cells covers any lattice as its cells do one by one") {
  Random random(81);
  for (int round = 0; round < 15; ++round) {
    const Heap heap(random, 5);
    const Int3 step(random.integer(700, 3000), random.integer(700, 3000), random.integer(700, 3000));
    const Window window =
        Window::over({anyTickNear(random, heap.centre - Int{5000}, 4000), heap.centre + Int{7000}}, step);
    CellSet expected;
    std::optional<Box> bounds;
    for (const Cell& cell : heap.cells) {
      const Box part = cell.box() & window.cells * step;
      if (part.empty()) continue;
      forEachCell(part.cells(step), [&](const Int3& index) { expected.emplace(index.x, index.y, index.z); });
      bounds = bounds.value_or(part) | part;
    }
    ByteWriter bytes;
    writeVolume(bytes, *heap.volume);
    ByteReader reader(bytes.bytes());
    REQUIRE(cellsOf(*readVolume(reader), window) == expected);
    REQUIRE(heap.volume->partIn(window.cells * step).value().bounds == *bounds);

    const Window coarse = Window::over(heap.volume->bounds(), stepOf(6));
    CellSet centred;
    CellSet filled;
    forEachCell(coarse.cells, [&](const Int3& index) {
      const Box box = Cell{index, 6}.box();
      if (heap.ownerOf(box.low + box.size() / Int{2})) centred.emplace(index.x, index.y, index.z);
      if (std::ranges::any_of(heap.cells, [&](const Cell& cell) { return cell.box().contains(box); })) {
        filled.emplace(index.x, index.y, index.z);
      }
    });
    REQUIRE(cellsOf(*heap.volume, coarse, Containment::Center) == centred);
    REQUIRE(cellsOf(*heap.volume, coarse, Containment::Inside) == filled);
  }
}

TEST_CASE("a set of mixed levels is drawn with no hole and no double cover, on every frame") {
  Random random(82);
  for (const int coarsest : {3, 4, 5, 5, 6}) {
    const Heap heap(random, coarsest);
    std::vector<double> values(heap.cells.size());
    for (double& value : values) value = random.real(0, 1);
    const std::vector<double> peaks = aggregatesOf(*heap.volume, values);
    std::vector<Int3> probes;
    for (const Cell& cell : heap.cells) {
      probes.insert(probes.end(),
                    {cell.box().low, cell.box().high - Int{1}, anyTickNear(random, cell.box().low, 5000)});
    }

    Scene scene({heap.volume}, allAt(7, TileKind::Shell));
    const Position target = toPosition(heap.centre);
    Camera camera = lookAt({target.lon, target.lat, 50'000}, target);
    camera.seesAll = true;
    for (bool isSettled = false; !isSettled;) {
      const Frame& frame = scene.step(camera, 2);
      isSettled = frame.isSettled;
      REQUIRE(scene.now < 5000);
      if (coarsest == 3 && !isSettled) continue;  // A flat box of level 3 cannot be read back to the metre.
      std::vector<int> covers(probes.size());
      for (const Frame::Item& item : frame.items) {
        const Instances& boxes = item.tile->instances;
        for (size_t k = 0; k < boxes.count; ++k) {
          const Box box = ticksOf(boxes, k, stepOf(7), target.lon);
          for (size_t i = 0; i < probes.size(); ++i) {
            if (!box.contains({probes[i], probes[i] + Int{1}})) continue;
            ++covers[i];
            const std::optional<uint32_t> owner = heap.ownerOf(probes[i]);
            const uint32_t paletteIndex = boxes.paletteIndexes[k];
            if (isSettled) REQUIRE(owner == paletteIndex);
            if (owner)
              REQUIRE((paletteIndex < values.size() ? values[paletteIndex] : peaks[paletteIndex - values.size()]) >=
                      values[*owner]);
          }
        }
      }
      for (size_t i = 0; i < probes.size(); ++i) {
        REQUIRE(covers[i] <= 1);
        if (heap.ownerOf(probes[i])) REQUIRE(covers[i] == 1);
      }
    }
  }
}

TEST_CASE("a value that finer cells hide wholly does not show in a stand-in") {
  std::vector<Cell> cells{{Int3(0), 5}};
  forEachCell({Int3(0), Int3(2)}, [&](const Int3& index) { cells.push_back({index, 6}); });
  const std::vector<double> values{9, 1, 2, 3, 8, 4, 5, 6, 7};
  CHECK(aggregatesOf(*volumeOf(cells), values).front() == 8);
  cells.pop_back();
  CHECK(aggregatesOf(*volumeOf(cells), values).front() == 9);
}

TEST_CASE("a stand-in has the sum, the mean or the greatest of the values that can be seen in it") {
  Random random(83);
  for (int round = 0; round < 10; ++round) {
    const Heap heap(random, 5);
    std::vector<double> values(heap.cells.size());
    for (double& value : values) value = static_cast<double>(random.integer(-50, 1000));
    const auto sums = aggregatesOf(*heap.volume, values, Aggregate::Sum);
    const auto means = aggregatesOf(*heap.volume, values, Aggregate::Mean);
    const auto peaks = aggregatesOf(*heap.volume, values);
    for (const Cell& listed : heap.cells) {
      const Cell standIn{floorDiv(listed.box().low, stepOf(listed.level - 1)), listed.level - 1};
      std::set<uint32_t> seen;
      for (const Cell& cell : heap.cells) {
        const Box shared = cell.box() & standIn.box();
        if (shared.empty()) continue;
        forEachCell(shared.cells(stepOf(7)), [&](const Int3& index) { seen.insert(*heap.ownerOf(index * stepOf(7))); });
      }
      double sum = 0;
      double peak = -1e9;
      for (const uint32_t index : seen) {
        sum += values[index];
        peak = std::max(peak, values[index]);
      }
      const size_t place = heap.volume->paletteIndexOf(standIn) - values.size();
      REQUIRE(sums.at(place) == sum);
      REQUIRE(means[place] == sum / static_cast<double>(seen.size()));
      REQUIRE(peaks[place] == peak);
    }
  }
}

TEST_CASE("scattered fine cells need no more than two branches each") {
  Random random(84);
  std::vector<Cell> cells(3000);
  for (Cell& cell : cells) cell = {anyTickNear(random, Int3(0), 80 * kDegree), 10};
  const auto volume = volumeOf(cells);
  CHECK(aggregatesOf(*volume, std::vector<double>(cells.size())).size() < 2 * cells.size());
  for (const Cell& cell : cells) {
    const Box around{cell.index - Int{3}, cell.index + Int{3}};
    REQUIRE(volume->partIn(around).value().bounds == cell.box());
  }
}

}  // namespace
}  // namespace bdg::test
