#include "polygon/scanline.h"

#include "base/sort.h"
#include "polygon/small_scan.h"

namespace bdg {
namespace {

/// The edges that reach into a row, as the rows go by from the south.
class ActiveEdges {
 public:
  struct Item {
    Slope slope;
    int direction;
  };

  ActiveEdges(std::initializer_list<const std::vector<Edge>*> lists) {
    for (const std::vector<Edge>* edges : lists) {
      for (const Edge& edge : *edges) {
        waiting_.push_back({Slope(edge.from, edge.to), edge.to.y > edge.from.y ? 1 : -1});
      }
    }
    sortBy(waiting_, [](const Item& item) { return -item.slope.low().y; });
  }

  /// Those that start below `top` and end above `bottom`.
  const std::vector<Item>& between(Int bottom, Int top) {
    for (; !waiting_.empty() && waiting_.back().slope.low().y < top; waiting_.pop_back()) {
      active_.push_back(waiting_.back());
    }
    std::erase_if(active_, [&](const Item& item) { return item.slope.high().y <= bottom; });
    return active_;
  }

 private:
  std::vector<Item> waiting_, active_;
};

class Scanner {
 public:
  explicit Scanner(const Window& window)
      : step_(Point(window.step) * kUnitsPerTick), west_(window.cells.low.x), east_(window.cells.high.x) {}

  void scanRow(Int y, ActiveEdges& enclosing, ActiveEdges& crossing, Containment containment) {
    changes_.clear();
    const Int bottom = y * step_.y;
    addCentresInside(enclosing, bottom + step_.y / 2);
    for (const ActiveEdges::Item& edge : crossing.between(bottom, bottom + step_.y)) {
      const Bracket columns = edge.slope.between(bottom, bottom + step_.y, step_.x);
      changes_.push_back({clamped(columns.floor), 0, 1});
      changes_.push_back({clamped(columns.ceil), 0, -1});
    }
    sortChanges();

    int inside = 0;
    int crossed = 0;
    Int from = west_;
    for (const Change& change : changes_) {
      const bool belongs = containment == Containment::Inside ? inside > 0 && crossed == 0 : inside > 0 || crossed > 0;
      if (belongs && change.x > from) addRun({y, from, change.x});
      from = change.x;
      inside += change.inside;
      crossed += change.crossed;
    }
  }

  std::vector<Run> take() { return std::move(runs_); }

 private:
  /// From column `x` on, the two counts differ by this much.
  struct Change {
    Int x;
    int inside, crossed;
  };

  [[nodiscard]] Int clamped(Int x) const { return std::clamp(x, west_, east_); }

  void addCentresInside(ActiveEdges& enclosing, Int centre) {
    for (const ActiveEdges::Item& edge : enclosing.between(centre, centre + 1)) {
      changes_.push_back({clamped(edge.slope.at(centre, step_.x, step_.x / 2).ceil), -edge.direction, 0});
    }
    changes_.push_back({east_, 0, 0});  // The edges east of the window are not there to end the last run.
  }

  /// Nearly every row has only a few, which an insertion sort takes in a third of the time.
  void sortChanges() {
    constexpr size_t kMostInserted = 32;
    if (changes_.size() > kMostInserted) return sortBy(changes_, &Change::x);
    for (auto next = changes_.begin(); next != changes_.end(); ++next) {
      const Change change = *next;
      auto place = next;
      for (; place != changes_.begin() && place[-1].x > change.x; --place) *place = place[-1];
      *place = change;
    }
  }

  void addRun(const Run& run) {
    if (!runs_.empty() && runs_.back().y == run.y && runs_.back().x1 == run.x0) {
      runs_.back().x1 = run.x1;
    } else {
      runs_.push_back(run);
    }
  }

  Point step_;
  Int west_, east_;
  std::vector<Change> changes_;
  std::vector<Run> runs_;
};

std::optional<std::vector<Run>> scanSmall(const Outline& outline, const Window& window) {
  const Box cells = outline.bounds().toTicks(0, 1).cells(window.step);
  SmallScan small;
  if (!small.scan(outline, window.step, cells)) return std::nullopt;
  std::vector<Run> runs;
  runs.reserve(cells.size().y);
  for (Int y = std::max(cells.low.y, window.cells.low.y); y < std::min(cells.high.y, window.cells.high.y); ++y) {
    for (uint32_t bits = small.row(y - cells.low.y); bits != 0;) {
      const int first = std::countr_zero(bits);
      const int end = first + std::countr_one(bits >> first);
      const Run run{y, std::max(cells.low.x + first, window.cells.low.x),
                    std::min(cells.low.x + end, window.cells.high.x)};
      if (run.x0 < run.x1) runs.push_back(run);
      bits &= bits + (1U << first);
    }
  }
  return runs;
}

}  // namespace

std::vector<Run> scanColumns(const Outline& outline, const Window& window, Containment containment) {
  if (containment == Containment::Overlap && outline.isSmall()) {
    if (std::optional<std::vector<Run>> runs = scanSmall(outline, window)) return std::move(*runs);
  }
  const bool byCentres = containment == Containment::Center;
  // Centres are on the lines of a lattice that is twice as fine.
  const Point cell = Point(window.step) * (byCentres ? kUnitsPerTick / 2 : kUnitsPerTick);
  const WindowEdges near = outline.edgesNear(Rect::under(window.cells * window.step), cell);

  const std::vector<Edge> none;
  ActiveEdges enclosing({&near.edges, &near.shortcuts});
  ActiveEdges crossing({byCentres ? &none : &near.edges});
  Scanner scanner(window);
  for (Int y = window.cells.low.y; y < window.cells.high.y; ++y) scanner.scanRow(y, enclosing, crossing, containment);
  return scanner.take();
}

}  // namespace bdg
