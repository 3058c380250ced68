#include "cells/cell_tree.h"

namespace bdg {

TreeCell CellTree::root() const {
  const Branch& branch = branches_.front();
  return {.box = {corner_, corner_ + Int3(kFullTurn, 2 * kPolarCap, 2 * kHeightLimit)},
          .bounds = Box{branch.low, branch.high} + corner_,
          .branch = 0};
}

TreeCell CellTree::childAt(const Int3& offset, const TreeCell& parent, uint32_t owner, uint32_t branch) const {
  const Int3 step = stepAt(parent.level + 1);
  const Int3 low = parent.box.low + offset * step;
  const Box box{low, low + step};
  TreeCell child{parent.level + 1, box, box, owner, branch, true};
  if (owner == kNoIndex) {
    child.bounds = Box{branches_[branch].low, branches_[branch].high} + corner_;
    child.isSolid = branches_[branch].isSolid;
  }
  return child;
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
