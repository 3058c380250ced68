#include "volume/combined.h"

#include "volume/prism.h"

namespace bdg {
namespace {

/// On the shorter stretch of longitude, and never so long that its cells of level 1 go round the Earth.
Box extentOf(const VolumeTree::Summary& summary) {
  Box extent = summary.turnedExtent.size().x < summary.extent.size().x ? summary.turnedExtent : summary.extent;
  if (extent.roundedOut(stepOf(1)).size().x >= kFullTurn)
    std::tie(extent.low.x, extent.high.x) = std::pair(-kHalfTurn, kHalfTurn);
  return extent;
}

/// A box around what two share at any turn of the Earth, at the turn of the first.
Box sharedBy(const Box& a, const Box& b) {
  std::optional<Box> shared;
  forEachTurn(b, a, [&](const Box& moved) { shared = shared.value_or(a & moved) | (a & moved); });
  return a.empty() || b.empty() ? Box() : shared.value_or(Box());
}

bool hasAllMeasuredSamples(const Surfaces& surfaces) {
  const auto isWhole = [](const SurfaceStore* store) {
    return store == nullptr || (!store->hasDropped() && store->voidTiles().empty());
  };
  return !surfaces.hasDropped() && isWhole(surfaces.geoidStore()) && isWhole(surfaces.groundStore());
}

/// Whether a volume fills the tick that holds a position.
bool fillsTickAt(const Volume& volume, const Position& position) {
  const Int3 tick(glm::floor(glm::dvec2(position.lon, position.lat) * double{kDegree}), heightTick(position.height));
  bool fills = false;
  forEachTurn({tick, tick + Int{1}}, volume.extent(), [&](const Box& moved) {
    fills = fills || !coverUpward(volume, {Int3(1), moved}, Containment::Inside).empty();
  });
  return fills;
}

}  // namespace

Box spotAt(double lon, double lat) {
  return Rect::around(turnsOf(lon, lat)[0], turnsOf(lon, lat)[0]).grown(1).toTicks(-kHeightLimit, kHeightLimit);
}

CombinedVolume::CombinedVolume(Members members, Role role) : Volume(role), members_(std::move(members)) {
  const VolumeTree::Summary& included = members_[Operand::Include].summary();
  Box extent = extentOf(included);
  if (isRestricted()) extent = sharedBy(extent, extentOf(members_[Operand::Within].summary()));
  if (extent.empty()) return;
  bounds_ = extent_ = extent + Int3(extent.low.x >= kHalfTurn ? -kFullTurn : 0, 0, 0);
  bounds_.low.y = std::max(bounds_.low.y, -kPolarCap);
  bounds_.high.y = std::min(bounds_.high.y, kPolarCap);
  if (extent_.high.z == kHeightLimit) bounds_.high.z = included.top;
}

const Surfaces* CombinedVolume::surfaces() const {
  const auto found =
      std::ranges::find_if(members_.trees, [](const VolumeTree& tree) { return tree.summary().surfaces != nullptr; });
  return found == members_.trees.end() ? nullptr : frozen_ ? frozen_.get() : found->summary().surfaces;
}

void CombinedVolume::forEachExtrusion(const Box& area, const std::function<void(const Extrusion&)>& visit) const {
  if (surfaces() == nullptr) return;
  const Box column{{area.low.x, area.low.y, -kHeightLimit}, {area.high.x, area.high.y, kHeightLimit}};
  for (const Operand operand : kOperands) {
    if (!members_[operand].summary().hasUnmeasured && hasAllMeasuredSamples(*surfaces())) continue;
    search(
        operand, column, [](const Box&, const Box&) { return true; },
        [&](const Volume& member, const Box& moved) { member.forEachExtrusion(moved, visit); });
  }
}

VolumeRef CombinedVolume::on(const SurfacesRef& frozen) const {
  const auto copy = std::make_shared<CombinedVolume>(*this);
  copy->frozen_ = frozen;
  // Those that still learn of their ground may not be read by other threads.
  for (VolumeTree& tree : copy->members_.trees) {
    if (surfaces()->isFrozen()) break;
    for (const uint32_t slot : tree.slotsWith(&VolumeTree::Summary::hasUnmeasured))
      tree.set(slot, {tree.at(slot).volume->on(frozen)});
    tree.refit();
  }
  return copy;
}

bool holdsAs(Role bias, const Volume& volume, const Position& position) {
  const auto& [lon, lat, height] = position;
  if (const CombinedVolume* combined = asCombined(volume)) return combined->holds(position, bias);
  if (volume.role() == bias) return volume.contains(lon, lat, height);
  if (volume.surfaces() == nullptr)
    return volume.contains(lon, lat, height) && (dynamic_cast<const Prism*>(&volume) || fillsTickAt(volume, position));
  bool isHeld = false;
  volume.forEachExtrusion(spotAt(lon, lat), [&](const Extrusion& extrusion) {
    for (const Point& point : turnsOf(lon, lat)) {
      if (extrusion.outline()->bounds().contains({point, point}) && volume.contains(lon, lat, std::nullopt))
        isHeld |= extrusion.holds(point, height, bias);
    }
  });
  return isHeld;
}

bool CombinedVolume::holds(Operand operand, const Position& position, Role bias) const {
  return hasMember(operand, spotAt(position.lon, position.lat),
                   [&](const Volume& member, const Box& /*spot*/) { return holdsAs(bias, member, position); });
}

bool CombinedVolume::holds(const Position& position, Role bias) const {
  return holds(Operand::Include, position, bias) && (!isRestricted() || holds(Operand::Within, position, bias)) &&
         !holds(Operand::Exclude, position, opposite(bias));
}

bool CombinedVolume::contains(double lon, double lat, std::optional<double> height) const {
  const auto has = [&](const glm::dvec3& nudge) {
    const Position at{std::remainder(lon + nudge.x, 360), std::clamp(lat + nudge.y, -90.0, 90.0),
                      height.value_or(0) + nudge.z};
    return height ? holds(at, role()) : isOver(*this, at.lon, at.lat);
  };
  if (has({})) return true;
  if (role() == Role::KeepIn || (height && !holds(Operand::Include, {lon, lat, *height}, role()))) return false;

  // On the face of an excluded zone, one is still on the boundary of what is left.
  constexpr double kAside = 1e-10, kUp = 1e-6;
  constexpr std::array<glm::dvec3, 6> kNudges{
      {{kAside, 0, 0}, {-kAside, 0, 0}, {0, kAside, 0}, {0, -kAside, 0}, {0, 0, kUp}, {0, 0, -kUp}}};
  return std::ranges::any_of(kNudges, has);
}

void CombinedVolume::write(ByteWriter& out, void (*writeMember)(ByteWriter&, const Volume&)) const {
  for (const VolumeTree& tree : members_.trees) {
    std::vector<const Volume*> counted;
    for (uint32_t slot = 0; slot < tree.size(); ++slot) {
      if (tree.at(slot).counts()) counted.push_back(tree.at(slot).volume.get());
    }
    out.write(counted.size());
    for (const Volume* member : counted) writeMember(out, *member);
  }
  out.write(isRestricted());
  out.write(role());
  out.write(bounds_);
  out.write(extent_);
}

VolumeRef CombinedVolume::read(ByteReader& in, VolumeRef (*readMember)(ByteReader&)) {
  Members members;
  for (VolumeTree& tree : members.trees) {
    tree = VolumeTree(in.read<size_t>());
    for (uint32_t slot = 0; slot < tree.size(); ++slot) tree.set(slot, {readMember(in)});
    tree.refit();
  }
  members.isRestricted = in.read<bool>();
  const auto role = in.read<Role>();
  const auto bounds = in.read<Box>();
  return std::make_shared<CombinedVolume>(std::move(members), role, bounds, in.read<Box>());
}

}  // namespace bdg
