#include "volume/combination.h"

#include <numeric>

namespace bdg {
namespace {

Box extentOf(const Member& member) { return member.volume ? member.volume->extent() : Box(); }

}  // namespace

Combination::Combination(const std::array<uint32_t, kOperands.size()>& counts, bool isRestricted) {
  std::inclusive_scan(counts.begin(), counts.end(), starts_.begin() + 1);
  waiting_.resize(starts_.back());
  slots_.resize(starts_.back());
  members_.isRestricted = isRestricted;
}

void Combination::set(uint32_t index, Member member) {
  if (!waiting_.empty()) {
    waiting_[index] = std::move(member);
    return;
  }
  VolumeTree& tree = members_.trees[std::ranges::upper_bound(starts_, index) - starts_.begin() - 1];
  const Member& before = tree.at(slots_[index]);
  if (member == before) return;
  if (member.volume && before.volume && !extentOf(member).overlaps(extentOf(before))) ++moved_;
  tree.set(slots_[index], std::move(member));
  hasChanged_ = true;
}

Steps Combination::run() {
  for (const Operand operand : kOperands) co_yield arrange(operand);
  waiting_ = std::vector<Member>();
  moved_ = 0;
}

Steps Combination::arrange(Operand operand) {
  const uint32_t first = firstOf(operand);
  const uint32_t count = starts_[static_cast<size_t>(operand) + 1] - first;
  std::vector<CoarseBox> extents;
  extents.reserve(count);
  for (const Member& member : std::span(waiting_).subspan(first, count)) {
    extents.push_back(CoarseBox::around(extentOf(member)));
    co_yield 5;
  }
  PackedTreeBuilder packer(std::move(extents));
  while (!packer.advance()) co_yield count;

  VolumeTree& tree = members_[operand] = VolumeTree(count);
  for (uint32_t slot = 0; slot < count; ++slot) {
    const uint32_t index = first + packer.order(slot);
    slots_[index] = slot;
    tree.set(slot, std::move(waiting_[index]));
    if (slot % 512 == 511) tree.refit();
    report(static_cast<double>(first + slot) / starts_.back());
    co_yield 20;
  }
}

VolumeRef Combination::nextVolume() {
  if (!hasChanged_) return nullptr;
  if (moved_ > 64 + slots_.size() / 16) {
    waiting_.resize(slots_.size());
    for (size_t tree = 0; tree < kOperands.size(); ++tree) {
      for (uint32_t i = starts_[tree]; i < starts_[tree + 1]; ++i) waiting_[i] = members_.trees[tree].at(slots_[i]);
    }
    run().finish();
  }
  for (VolumeTree& tree : members_.trees) tree.refit();
  VolumeRef volume = std::make_shared<CombinedVolume>(members_, role_);
  role_ = volume->role();
  hasChanged_ = false;
  return volume;
}

}  // namespace bdg
