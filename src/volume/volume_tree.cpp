#include "volume/volume_tree.h"

#include "volume/combined.h"
#include "volume/prism.h"

namespace bdg {
namespace {

using Summary = VolumeTree::Summary;

Summary summaryOf(const Member& member) {
  if (!member.volume) return {};
  const Volume& volume = *member.volume;
  const bool isKeepIn = member.zone()->role() == Role::KeepIn;
  Summary summary{.hasKeepOut = !isKeepIn, .hasKeepIn = isKeepIn};
  if (!member.isActive) return summary;
  const auto* prism = dynamic_cast<const Prism*>(&volume);
  summary.hasScheduled = member.schedule != nullptr;
  summary.hasCombined = prism == nullptr && asCombined(volume) != nullptr;
  if (prism != nullptr ? prism->outline()->footprint() != nullptr : summary.hasCombined)
    (volume.role() == Role::KeepIn ? summary.errsSmaller : summary.errsLarger) = true;
  if (const Box extent = volume.extent(); !extent.empty()) {
    summary.extent = extent;
    summary.turnedExtent = extent + Int3(extent.low.x < 0 ? kFullTurn : 0, 0, 0);
    summary.top = volume.bounds().high.z;
    summary.surfaces = volume.surfaces();
    volume.forEachExtrusion(extent, [&](const Extrusion& each) { summary.hasUnmeasured |= !each.isMeasured(); });
  }
  return summary;
}

Box hullOf(const Box& a, const Box& b) { return a.empty() ? b : b.empty() ? a : a | b; }

Summary operator|(const Summary& a, const Summary& b) {
  return {hullOf(a.extent, b.extent),
          hullOf(a.turnedExtent, b.turnedExtent),
          std::max(a.top, b.top),
          a.surfaces != nullptr ? a.surfaces : b.surfaces,
          a.hasKeepOut || b.hasKeepOut,
          a.hasKeepIn || b.hasKeepIn,
          a.errsLarger || b.errsLarger,
          a.errsSmaller || b.errsSmaller,
          a.hasScheduled || b.hasScheduled,
          a.hasCombined || b.hasCombined,
          a.hasUnmeasured || b.hasUnmeasured};
}

/// Makes a node one that no other tree has, so that it can be changed.
template <class Kind>
Kind& own(auto& node) {
  if (node.use_count() != 1) node = std::make_shared<Kind>(node ? static_cast<const Kind&>(*node) : Kind());
  node->isStale = true;
  return static_cast<Kind&>(*node);
}

}  // namespace

VolumeTree::VolumeTree(size_t slots) : size_(slots) {
  for (size_t room = kFanOut; room < slots; room *= kFanOut) ++height_;
  set(0, {});
}

const Member& VolumeTree::at(uint32_t slot) const {
  const Node* node = root_.get();
  for (int height = height_; height > 0; --height)
    node = static_cast<const Fork*>(node)->children[laneOf(slot, height)].get();
  return static_cast<const Leaf*>(node)->members[laneOf(slot, 0)];
}

void VolumeTree::set(uint32_t slot, Member member) {
  std::shared_ptr<Node>* node = &root_;
  for (int height = height_; height > 0; --height) node = &own<Fork>(*node).children[laneOf(slot, height)];
  own<Leaf>(*node).members[laneOf(slot, 0)] = std::move(member);
}

void VolumeTree::shrinkBy(size_t slots) {
  for (; slots > 0; --slots) {
    const auto slot = static_cast<uint32_t>(--size_);
    if (slot % kFanOut != 0) continue;
    std::shared_ptr<Node>* node = &root_;
    for (int height = height_; height > 0; --height) node = &own<Fork>(*node).children[laneOf(slot, height)];
    node->reset();
  }
}

std::vector<uint32_t> VolumeTree::slotsWith(bool Summary::* flag) const {
  std::vector<uint32_t> slots;
  addSlots(*root_, height_, 0, flag, slots);
  return slots;
}

void VolumeTree::addSlots(const Node& node, int height, uint32_t place, bool Summary::* flag,
                          std::vector<uint32_t>& slots) {
  for (uint32_t lane = 0; lane < kFanOut && node.summary.*flag; ++lane) {
    if (height == 0) {
      if (summaryOf(static_cast<const Leaf&>(node).members[lane]).*flag) slots.push_back(place * kFanOut + lane);
    } else if (const Node* child = static_cast<const Fork&>(node).children[lane].get()) {
      addSlots(*child, height - 1, place * kFanOut + lane, flag, slots);
    }
  }
}

void VolumeTree::refit() { refit(*root_, height_); }

void VolumeTree::refit(Node& node, int height) {
  if (!node.isStale) return;
  node.isStale = false;
  node.summary = {};
  for (uint32_t lane = 0; lane < kFanOut; ++lane) {
    Summary summary;
    if (height == 0) {
      summary = summaryOf(static_cast<Leaf&>(node).members[lane]);
    } else if (Node* child = static_cast<Fork&>(node).children[lane].get()) {
      refit(*child, height - 1);
      summary = child->summary;
    }
    node.extents.setChild(lane, CoarseBox::around(summary.extent));
    node.summary = node.summary | summary;
  }
}

}  // namespace bdg
