#include "tiles/filled_part.h"

#include <algorithm>

#include "base/sort.h"

namespace bdg {
namespace {

Int columnsUnder(Spans spans) {
  sortBy(spans, [](const Span& span) { return std::pair(span.y, span.x0); });
  Int count = 0;
  for (std::optional<Span> row; const Span& span : spans) {
    if (!row || row->y != span.y) row = {span.y, span.x0, span.x0};
    count += std::max<Int>(span.x1 - std::max(span.x0, row->x1), 0);
    row->x1 = std::max(row->x1, span.x1);
  }
  return count;
}

}  // namespace

FilledPart::FilledPart(const Volume& volume, const TileSpec& spec, const Int3& longest)
    : step(spec.resolution.step.x, spec.resolution.step.y, stepOf(spec.finest).z),
      spans(volume.cover(Window::over(spec.region, step), Containment::Inside)) {
  if (step == stepOf(spec.finest)) return;
  // The middle of a flat floor must not sink below the true one.
  const Int lift = ceilDiv(heightTick(liftFor(glm::min(longest, volume.bounds().size()))), step.z);
  for (Span& span : spans) span.z0 += lift;
  std::erase_if(spans, [](const Span& span) { return span.z0 >= span.z1; });
}

double FilledPart::errorAgainst(const Spans& touched, const TileResolution& children) const {
  return 3 * columnsUnder(spans) < 2 * columnsUnder(touched) ? nominalMetres(children.step.y) : 0;
}

}  // namespace bdg
