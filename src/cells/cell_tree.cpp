#include "cells/cell_tree.h"

namespace bdg {

CellTree::Visit CellTree::root() const {
  const Branch& branch = branches_.front();
  return {.box = {corner_, corner_ + Int3(kFullTurn, 2 * kPolarCap, 2 * kHeightLimit)},
          .bounds = Box{branch.low, branch.high} + corner_,
          .branch = 0};
}

CellTree::Visit CellTree::visitOf(const Node& node, const Visit& parent) const {
  const Int3 step = stepAt(parent.level + 1);
  const Int3 low = parent.box.low + offsetOf(node.place) * step;
  const Box box{low, low + step};
  Visit visit{parent.level + 1, box, box, node.owner, node.branch, true};
  if (!visit.isLeaf()) {
    const Branch& branch = branches_[node.branch];
    visit.bounds = Box{branch.low, branch.high} + corner_;
    visit.isSolid = branch.isSolid;
  }
  return visit;
}

std::vector<uint32_t> CellTree::peaks(std::span<const double> values) const {
  std::vector<uint32_t> peaks(branches_.size());
  for (size_t i = branches_.size(); i-- > 0;) {
    uint32_t peak = branches_[i].hasGaps ? branches_[i].owner : kNone;
    for (const Node& child : childrenOf(branches_[i])) {
      const uint32_t rival = child.branch == kNone ? child.owner : peaks[child.branch];
      if (peak == kNone || (!values.empty() && values[rival] > values[peak])) peak = rival;
    }
    peaks[i] = peak;
  }
  return peaks;
}

void CellTree::write(ByteWriter& out) const {
  out.write(size_);
  out.write(hasHeight_);
  out.write(corner_);
  out.write(nodes_);
  out.write(branches_);
}

CellTree CellTree::read(ByteReader& in) {
  CellTree tree;
  tree.size_ = in.read<uint32_t>();
  tree.hasHeight_ = in.read<bool>();
  tree.corner_ = in.read<Int3>();
  tree.nodes_ = in.readVector<Node>();
  tree.branches_ = in.readVector<Branch>();
  return tree;
}

}  // namespace bdg
