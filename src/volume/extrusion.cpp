#include "volume/extrusion.h"

#include <bit>
#include <utility>

#include "volume/relief.h"

namespace bdg {

Extrusion::Extrusion(std::shared_ptr<const Outline> outline, Limits limits, double ceiling)
    : outline_(std::move(outline)), limits_(std::move(limits)), ceiling_(ceiling) {
  if (!limits_.isLevel()) return;
  setHeights(limits_.over({}).somewhere);
  heights_.isMeasured = true;
}

void Extrusion::setHeights(const HeightRange& range) const {
  const Layers ticks = layersOf(capped(range), 1, Containment::Overlap);
  heights_.range = range;
  heights_.bottom = static_cast<int32_t>(ticks.low);
  heights_.top = static_cast<int32_t>(ticks.high);
}

void Extrusion::refresh() const {
  const Surfaces& surfaces = *limits_.surfaces();
  if (heights_.revision == surfaces.revision() || (surfaces.isFrozen() && heights_.revision != UINT32_MAX)) return;
  const Box area = footprint();
  bool isAllMeasured = true;
  const auto heightsOf = [&](const HeightField& surface) {
    const int bits = surface.leafBits();
    const auto isMeasuredIn = [&](const Box& part) {
      return std::ranges::all_of(tilesUnder(*outline_, part, bits), [&](const Box& strip) {
        return surface.isAll(&HeightField::Node::isMeasured, strip);
      });
    };
    if (isFewTiles(*outline_, bits)) {
      const Interval found = surface.over(area);
      isAllMeasured &= isKnown(found) || isMeasuredIn(area);
      return surface.bounded(found);
    }
    // Ground comes from the south, so the northmost row settles most cases.
    if (isMeasuredIn({{area.low.x, area.high.y - 1, 0}, area.high}) && isMeasuredIn(area)) {
      return surface.bounded(Relief(surface, *outline_, area, bits).over(area));
    }
    isAllMeasured = false;
    if (!surfaces.isFrozen()) return surface.possible();
    const int widthBits = std::bit_width(static_cast<uint64_t>(std::max(area.size().x, area.size().y)));
    return surface.bounded(Relief(surface, *outline_, area, std::max(bits, widthBits - 6)).over(area));
  };
  setHeights(limits_.spreadBy(heightsOf).somewhere);
  heights_.isMeasured = isAllMeasured && !surfaces.isFrozen();
  heights_.revision = surfaces.revision();
}

Box Extrusion::bounds() const {
  Box box = outline_->bounds().toTicks(heights().bottom, heights().top);
  box.low.y = std::max(box.low.y, -kPolarCap);
  box.high.y = std::min(box.high.y, kPolarCap);
  return box;
}

Box Extrusion::extent() const {
  const Heights& own = heights();
  if (own.range.top == kUnlimited) return outline_->bounds().toTicks(heightTick(own.range.bottom), kHeightLimit);
  return outline_->bounds().toTicks(own.bottom, own.top);
}

std::pair<Position, Position> Extrusion::corners() const {
  const auto [low, high] = outline_->bounds();
  HeightRange range = capped(heights().range);
  if (range.empty()) range.top = range.bottom;
  return {{unitsToDegrees(low.x), unitsToDegrees(low.y), range.bottom},
          {unitsToDegrees(high.x), unitsToDegrees(high.y), range.top}};
}

std::optional<Part> Extrusion::trim(Part part) const {
  Box& box = part.bounds;
  const Limits::Spread spread = limits_.over(box);
  const Layers somewhere = layersOf(capped(spread.somewhere), 1, Containment::Overlap);
  box.low.z = std::max(box.low.z, somewhere.low);
  box.high.z = std::min(box.high.z, somewhere.high);
  if (box.empty()) return std::nullopt;
  if (part.isSolid && spread.everywhere != spread.somewhere) {
    const Layers everywhere = layersOf(capped(spread.everywhere), 1, Containment::Overlap);
    part.isSolid = everywhere.low <= box.low.z && everywhere.high >= box.high.z;
  }
  return part;
}

Extrusion Extrusion::on(const SurfacesRef& frozen) const {
  if (limits_.isLevel()) return *this;
  Extrusion copy(outline_, limits_.on(frozen), ceiling_);
  if (isMeasured() || limits_.surfaces()->isFrozen()) copy.heights_ = heights();
  if (!copy.heights_.isMeasured) copy.refresh();  // Before any thread reads it.
  return copy;
}

void Extrusion::write(ByteWriter& out) const {
  outline_->write(out);
  limits_.write(out);
  out.write(ceiling_);
  out.write(heights());
}

Extrusion Extrusion::read(ByteReader& in) {
  Extrusion copy{std::make_shared<Outline>(Outline::read(in)), Limits::read(in), in.read<double>()};
  copy.heights_ = in.read<Heights>();
  return copy;
}

}  // namespace bdg
