// The parts of `HeightField` that change, copy and send its tree.

#include "ground/height_field.h"

namespace bdg {
namespace {

using Node = HeightField::Node;
using NodeRef = HeightField::NodeRef;

size_t countQuarters(const Node& node) { return 4 - static_cast<size_t>(std::ranges::count(node.quarters, nullptr)); }

void sumUp(Node& node) {
  node.range = {};
  node.isMeasured = node.isSampled = countQuarters(node) == 4;
  for (const NodeRef& quarter : node.quarters) {
    if (!quarter) continue;
    node.range = node.range | quarter->range;
    node.revision = std::max(node.revision, quarter->revision);
    node.isMeasured &= quarter->isMeasured;
    node.isSampled &= quarter->isSampled;
  }
}

NodeRef changed(const NodeRef& old, const TileKey& at, const TileKey& key, const std::function<void(Node&)>& edit) {
  Node node = old ? *old : Node();
  if (at == key) {
    edit(node);
  } else {
    const size_t index = at.quarterAt(key.x, key.y);
    node.quarters[index] = changed(node.quarters[index], at.quarter(index), key, edit);
    sumUp(node);
  }
  return node.tile || node.isMeasured || countQuarters(node) > 0 ? std::make_shared<Node>(std::move(node)) : nullptr;
}

void walkFrom(const Node* node, const TileKey& key, const std::function<bool(const Node*, const TileKey&)>& enter) {
  if (!enter(node, key) || node == nullptr) return;
  for (size_t i = 0; i < 4; ++i) walkFrom(node->quarters[i].get(), key.quarter(i), enter);
}

/// A node as it is sent. Its tile and its quarters follow, if it has them.
struct NodeHead {
  Interval range;
  bool isThere = false, isMeasured = false, hasTile = false, hasQuarters = false;
};

NodeRef readNode(ByteReader& in) {
  const auto head = in.read<NodeHead>();
  if (!head.isThere) return nullptr;
  Node node{.range = head.range, .isMeasured = head.isMeasured};
  if (head.hasTile) node.tile = std::make_shared<SampleTile>(in);
  for (size_t i = 0; i < 4 && head.hasQuarters; ++i) node.quarters[i] = readNode(in);
  return std::make_shared<Node>(std::move(node));
}

}  // namespace

void HeightField::change(const TileKey& key, const std::function<void(Node&)>& edit) {
  NodeRef root = root_;
  TileKey rootKey = root_ ? rootKey_ : key;
  while (!rootKey.contains(key.box())) {
    const TileKey above =
        rootKey.bits + 1 == kWorld.bits ? kWorld : TileKey::at(rootKey.x, rootKey.y, rootKey.bits + 1);
    Node parent;
    parent.quarters[above.quarterAt(rootKey.x, rootKey.y)] = root;
    sumUp(parent);
    root = std::make_shared<Node>(std::move(parent));
    rootKey = above;
  }
  root_ = changed(root, rootKey, key, edit);
  rootKey_ = rootKey;
}

void HeightField::walk(const std::function<bool(const Node*, const TileKey&)>& enter) const {
  walkFrom(root_.get(), rootKey_, enter);
}

bool HeightField::isAll(bool Node::* flag, const Box& area) const {
  if (const TileKey key = TileKey::at(area.low.x, area.low.y, leafBits_); key.contains(area)) {
    const Node* leaf = find(key);
    return leaf != nullptr && leaf->*flag;
  }
  bool isSo = rootKey_.contains(area);
  walk([&](const Node* node, const TileKey& key) {
    if (!isSo || !key.overlaps(area) || (node != nullptr && node->*flag)) return false;
    return isSo = node != nullptr && !key.isWithin(area) && key.bits > leafBits_;
  });
  return isSo;
}

bool HeightField::hasChangedSince(uint32_t revision, const Box& area) const {
  bool hasChanged = false;
  walk([&](const Node* node, const TileKey& key) {
    if (hasChanged || node == nullptr || node->revision <= revision || !key.overlaps(area)) return false;
    hasChanged = node->tileRevision > revision;
    return true;
  });
  return hasChanged;
}

void HeightField::forEachTileNear(const Box& area, const std::function<void(const SampleTile&)>& visit) const {
  walk([&](const Node* node, const TileKey& key) {
    const Int apron = key.size() / SampleTile::kSquares + 1;
    if (node == nullptr || !key.overlaps({area.low - apron, area.high + apron})) return false;
    if (node->tile) visit(*node->tile);
    return true;
  });
}

HeightField HeightField::frozenOver(const Box& area) const {
  HeightField copy = *this;
  copy.store_ = nullptr;
  // It lets go of what it will not read, which the store may want to drop.
  while (copy.root_ && copy.rootKey_.contains(area) && copy.rootKey_.bits > leafBits_) {
    const size_t index = copy.rootKey_.quarterAt(area.low.x, area.low.y);
    const NodeRef quarter = copy.root_->quarters[index];
    const bool losesCoarse = copy.root_->tile && !(quarter && (quarter->tile || quarter->isMeasured));
    if (!copy.rootKey_.quarter(index).contains(area) || losesCoarse) break;
    copy.root_ = quarter;
    copy.rootKey_ = copy.rootKey_.quarter(index);
  }
  return copy;
}

void HeightField::write(ByteWriter& out, const Box& area, Int step) const {
  out.write(rootKey_);
  out.write(leafBits_);
  out.write(possible_);
  walk([&](const Node* node, const TileKey& key) {
    const auto overlapsAt = [&](Int turn) { return key.overlaps(area + Int3(turn, 0, 0)); };
    const bool isNeeded =
        area.size().x > 0 && std::ranges::any_of(std::array{Int{0}, kFullTurn, -kFullTurn}, overlapsAt);
    if (node == nullptr || !isNeeded) return out.write(NodeHead()), false;
    const bool isLeaf = key.bits == leafBits_;
    const bool isWhole = isLeaf && key.isWithin(area);
    const bool hasTile = node->tile && !(isWhole && isCoarse(step));
    out.write(NodeHead{node->range, true, node->isMeasured, hasTile, !isLeaf});
    if (hasTile) node->tile->write(out, !isWhole || step % (spacing() << SampleTile::kBlockBits) != 0);
    return !isLeaf;
  });
}

HeightField::HeightField(ByteReader& in)
    : rootKey_(in.read<TileKey>()), leafBits_(in.read<int>()), possible_(in.read<Interval>()) {
  root_ = readNode(in);  // NOLINT(cppcoreguidelines-prefer-member-initializer): it comes last in the message.
}

}  // namespace bdg
