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

std::unique_ptr<Combination> Combination::copy() const {
  auto copy = std::make_unique<Combination>(std::array<uint32_t, kOperands.size()>{}, false);
  copy->starts_ = starts_;
  copy->slots_ = slots_;
  copy->members_ = members_;
  copy->role_ = role_;
  copy->hasChanged_ = hasChanged_;
  copy->moved_ = moved_;
  return copy;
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

void Combination::refit() {
  for (VolumeTree& tree : members_.trees) tree.refit();
}

bool Combination::release() try {
  constexpr uint32_t kMembersAtATime = 4096;
  waiting_.resize(waiting_.size() - std::min<size_t>(waiting_.size(), kMembersAtATime));
  for (const Operand operand : kOperands) {
    VolumeTree& tree = members_[operand];
    if (tree.size() > kMembersAtATime) return tree.shrinkBy(kMembersAtATime), false;
  }
  return waiting_.empty();
} catch (const std::bad_alloc&) {
  return true;
}

Steps Combination::run() {
  if (moved_ > 64 + slots_.size() / 16) co_yield gather();
  if (!waiting_.empty()) {
    for (const Operand operand : kOperands) co_yield arrange(operand);
    waiting_ = std::vector<Member>();
    moved_ = 0;
  }
  role_ = role();
  co_yield biasMembers(members_, role_);
}

/// Takes the members out of their slots.
Steps Combination::gather() {
  std::vector<Member> all;
  all.reserve(slots_.size());
  while (all.size() < slots_.size()) {
    all.push_back(at(all.size()));
    co_yield 20;
  }
  waiting_ = std::move(all);
}

Role Combination::role() {
  VolumeTree& included = members_[Operand::Include];
  included.refit();
  return included.summary().hasKeepOut ? Role::KeepOut : included.summary().hasKeepIn ? Role::KeepIn : role_;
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
    co_yield member.volume ? costOfExtent(*member.volume) : 1;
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
    co_yield 50;
  }
}

VolumeRef Combination::nextVolume() {
  if (!hasChanged_) return nullptr;
  run().finish();
  hasChanged_ = false;
  return std::make_shared<CombinedVolume>(members_, role_);
}

}  // namespace bdg
