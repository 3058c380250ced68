#include "tiles/shared_tile.h"

#include "tiles/box_kernel.h"
#include "tiles/box_tile.h"
#include "tiles/shell_tile.h"

namespace bdg {
namespace {

SharedShapes sharedShells(std::span<const VolumeRef> volumes, TileSpec spec) {
  std::vector<Face> faces;
  for (size_t i = 0; i < volumes.size(); ++i) {
    spec.region = drawnRegion(volumes[i]->bounds(), spec);
    for (const Face& face : closedShell(*volumes[i], spec)) faces.emplace_back(face).slot = static_cast<Slot>(i);
  }
  std::vector<Slot> owners;
  SharedShapes shapes{toInstances(faces, faceScaleOf(spec.resolution, spec.finest), spec.color, &owners),
                      std::vector<uint32_t>(volumes.size())};
  for (const Slot owner : owners) ++shapes.counts[owner];
  return shapes;
}

SharedShapes sharedBoxes(std::span<const VolumeRef> volumes, TileSpec spec) {
  SharedShapes shapes;
  std::vector<Instances> parts;
  size_t count = 0;
  for (const VolumeRef& volume : volumes) {
    spec.region = drawnRegion(volume->bounds(), spec);
    count += shapes.counts.emplace_back(parts.emplace_back(trimmedBoxes(*volume, spec)).count);
  }
  if (count == 0) return shapes;
  shapes.instances = Instances::allocate(Shape::Box, count, middleOf(spec.region));
  for (uint32_t to = 0; const Instances& part : parts) {
    shapes.instances.copy(to, part, 0, part.count);
    to += part.count;
  }
  return shapes;
}

}  // namespace

Instances generateStandIns(std::span<const Box> boxes) {
  if (boxes.empty()) return {};
  Box bounds = boxes.front();
  for (const Box& box : boxes) bounds = bounds | box;
  Instances instances = Instances::allocate(Shape::Box, boxes.size(), middleOf(bounds));
  BoxKernel kernel(instances, {Int3(1), {}}, Color(1));
  for (const Box& box : boxes) kernel.write(box);
  return instances;
}

SharedShapes generateShapes(std::span<const VolumeRef> volumes, TileSpec spec) {
  return spec.kind == TileKind::Shell ? sharedShells(volumes, spec) : sharedBoxes(volumes, spec);
}

}  // namespace bdg
