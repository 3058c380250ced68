#include "tiles/face.h"

#include <algorithm>
#include <tuple>

#include "base/hash.h"
#include "base/sort.h"

namespace bdg {
namespace {

/// The shaders draw the lines of this many levels.
constexpr int kLineLevels = 5;

/// The lattice's axes that a face's own x and y follow.
glm::ivec2 axesOf(const Face& face) { return face.axis == 2 ? glm::ivec2(0, 1) : glm::ivec2(alongWall(face.axis), 2); }

void forEachPiece(const Face& face, const Int3& longest, auto&& visit) {
  const glm::ivec2 axes = axesOf(face);
  const int u = axes.x;
  const int v = axes.y;
  Box piece = face.box;
  for (piece.low[v] = face.box.low[v]; piece.low[v] < face.box.high[v]; piece.low[v] = piece.high[v]) {
    piece.high[v] = std::min(piece.low[v] + longest[v], face.box.high[v]);
    for (piece.low[u] = face.box.low[u]; piece.low[u] < face.box.high[u]; piece.low[u] = piece.high[u]) {
      piece.high[u] = std::min(piece.low[u] + longest[u], face.box.high[u]);
      visit(piece);
    }
  }
}

}  // namespace

void writeFace(const Face& face, const Box& piece, const FaceScale& scale, const Instances& into, size_t index) {
  const Vec3& origin = into.origin;
  const int lineLevel = scale.lineLevel;
  const glm::ivec2 axes = axesOf(face);
  const int u = axes.x;
  const int v = axes.y;
  // East × north is up and north × up is east, but east × up is south.
  const bool reversed = face.facesForward == (face.axis == 1);
  Int3 from = piece.low;
  Int3 to = piece.high;
  if (reversed) std::swap(from[u], to[u]);

  const std::array meridians{unitCircle(toDegrees(from.x)), unitCircle(toDegrees(to.x))};
  const std::array parallels{Parallel(toDegrees(from.y)), Parallel(toDegrees(to.y))};
  const std::array heights{toHeight(from.z), toHeight(to.z)};
  const auto corner = [&](size_t uSide, size_t vSide) {
    const auto side = [&](int axis) { return axis == u ? uSide : vSide; };
    return revolve(parallels[side(1)].at(heights[side(2)]), meridians[side(0)]) - origin;
  };
  const Vec3 lowerLeft = corner(0, 0);
  const Vec3 upperLeft = corner(0, 1);
  const Vec3 lowerEdge = corner(1, 0) - lowerLeft;
  const Vec3 upperEdge = corner(1, 1) - upperLeft;
  const Vec3 x = (lowerEdge + upperEdge) / 2.0;
  const Vec3 y = upperLeft - lowerLeft + (upperEdge - lowerEdge) / 2.0;
  into.matrices()[index] = {toFloat4(x), toFloat4(y), toFloat4(glm::normalize(glm::cross(x, y))),
                            toFloat4((lowerLeft + upperLeft + x) / 2.0, 1)};

  const Vec3 cell(stepOf(lineLevel));
  const Int3& period = stepOf(std::max(lineLevel - kLineLevels + 1, 1));
  const bool hasRim = face.axis != 2 && !face.isStep;
  const int flags = face.axis | (face.isSlice ? kSlice : 0) |
                    (face.isStep && face.box.size().z <= scale.tallestStep ? kStep : 0) |
                    (hasRim && piece.low.z == face.box.low.z ? kRimBelow : 0) |
                    (hasRim && piece.high.z == face.box.high.z ? kRimAbove : 0);
  into.lattices()[index] = {
      .u = static_cast<float>(static_cast<double>(floorMod(from[u], period[u])) / cell[u]),
      .v = static_cast<float>(static_cast<double>(floorMod(from[v], period[v])) / cell[v]),
      .uSpan = static_cast<float>(static_cast<double>(to[u] - from[u]) / cell[u]),
      .vSpan = static_cast<float>(static_cast<double>(to[v] - from[v]) / cell[v]),
      .taper = static_cast<float>(glm::dot(upperEdge - lowerEdge, x) / glm::dot(x, x)),
      .bend = static_cast<float>((heights[1] - heights[0]) / (2 * kEquatorialRadius + heights[0] + heights[1])),
      .level = static_cast<float>(lineLevel),
      .flags = static_cast<float>(flags),
  };
}

uint64_t signatureOf(const Face& face) {
  uint64_t sum = (face.facesForward ? 1 : 2) + (face.isStep ? 2 : 0);
  for (int axis = 0; axis < 3; ++axis) sum = scrambled(scrambled(sum) + face.box.low[axis]) + face.box.high[axis];
  return scrambled(sum);
}

void mergeAlong(std::vector<Face>& faces, int axis, Int longest) {
  const int second = (axis + 1) % 3;
  const int third = (axis + 2) % 3;
  const auto kindOf = [&](const Face& face) {
    const Box& box = face.box;
    return std::tuple(box.low[second], box.low[third], box.high[second], box.high[third], face.axis, face.facesForward,
                      face.isSlice, face.isStep, face.slot);
  };
  sortBy(faces, [&](const Face& face) { return std::pair(kindOf(face), face.box.low[axis]); });

  size_t kept = 0;
  for (const Face& face : faces) {
    Face& last = faces[kept - (kept > 0 ? 1 : 0)];
    if (kept > 0 && face.axis != axis && last.box.high[axis] == face.box.low[axis] && kindOf(last) == kindOf(face) &&
        face.box.high[axis] - last.box.low[axis] <= longest) {
      last.box.high[axis] = face.box.high[axis];
    } else {
      faces[kept++] = face;
    }
  }
  faces.resize(kept);
}

Instances toInstances(std::span<const Face> faces, const FaceScale& scale, const Color& color,
                      std::vector<Slot>* slots) {
  if (faces.empty()) return {.shape = Shape::Face};
  Box bounds = faces.front().box;
  size_t count = 0;
  size_t steps = 0;
  for (const Face& face : faces) {
    steps += static_cast<size_t>(face.isStep);
    bounds = bounds | face.box;
    forEachPiece(face, scale.longest, [&](const Box& /*piece*/) { ++count; });
  }

  Instances instances = Instances::allocate(Shape::Face, count, middleOf(bounds));
  size_t next = 0;
  const bool isSloping = 8 * steps > faces.size();
  for (Face face : faces) {
    face.isStep = face.isStep || (isSloping && face.axis == 2 && !face.isSlice);
    forEachPiece(face, scale.longest, [&](const Box& piece) { writeFace(face, piece, scale, instances, next++); });
    if (slots != nullptr) slots->resize(next, face.slot);
  }
  std::ranges::fill(instances.colors(), toFloat4(color));
  return instances;
}

}  // namespace bdg
