#include "volume/combination.h"

#include <numeric>

#include "volume/combined_bias.h"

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

const Member& Combination::at(uint32_t index) const {
  return waiting_.empty() ? members_.trees[treeOf(index)].at(slots_[index]) : waiting_[index];
}

void Combination::set(uint32_t index, Member member) {
  if (!waiting_.empty()) {
    waiting_[index] = std::move(member);
    return;
  }
  const Member& before = at(index);
  if (member.volume == before.zone() && member.isActive == before.isActive && member.schedule == before.schedule)
    return;
  if (member.volume && before.volume && !extentOf(member).overlaps(extentOf(before))) ++moved_;
  members_.trees[treeOf(index)].set(slots_[index], std::move(member));
  hasChanged_ = true;
}

Steps Combination::run() {
  for (const Operand operand : kOperands) co_yield arrange(operand);
  waiting_ = std::vector<Member>();
  moved_ = 0;
  co_yield settleRole();
}

Steps Combination::settleRole() {
  VolumeTree& included = members_[Operand::Include];
  included.refit();
  if (included.summary().hasKeepOut || included.summary().hasKeepIn)
    role_ = included.summary().hasKeepOut ? Role::KeepOut : Role::KeepIn;
  co_yield biasMembers(members_, role_);
}

bool Combination::turnsRoles() const {
  return std::ranges::any_of(kOperands, [&](Operand operand) {
    const VolumeTree::Summary& summary = members_[operand].summary();
    return roleOf(operand, role_) == Role::KeepIn ? summary.hasKeepOut : summary.hasKeepIn;
  });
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
    std::vector<Member> all(slots_.size());
    for (uint32_t index = 0; index < all.size(); ++index) all[index] = at(index);
    waiting_ = std::move(all);
    run().finish();
  }
  settleRole().finish();
  hasChanged_ = false;
  return std::make_shared<CombinedVolume>(members_, role_);
}

}  // namespace bdg
