#include "volume/combined_bias.h"

#include "base/error.h"
#include "polygon/outline_builder.h"
#include "volume/prism.h"

namespace bdg {
namespace {

VolumeRef nothing(Role role) { return std::make_shared<CombinedVolume>(CombinedVolume::Members(), role); }

Outline wholeEarth() {
  constexpr std::array<double, 8> kCorners{-180, -90, 180, -90, 180, 90, -180, 90};
  constexpr std::array<uint32_t, 1> kOneRing{1}, kFourCorners{4};
  return outlineOf({.lonLat = kCorners, .ringSizes = kFourCorners, .partSizes = kOneRing});
}

Steps prepareOtherOutline(const Volume& volume) {
  const auto* prism = dynamic_cast<const Prism*>(&volume);
  KeptFootprint* kept = prism != nullptr ? prism->outline()->footprint() : nullptr;
  if (kept == nullptr || kept->otherOutline) co_return;
  const Bias bias = volume.role() == Role::KeepIn ? Bias::Larger : Bias::Smaller;
  OutlineBuilder builder(kept->erring(bias));
  try {
    while (!builder.advance()) co_yield Steps::kCostOfStep;
    kept->otherOutline = std::make_shared<Outline>(builder.take());
  } catch (const Error&) {
    // The smaller reading may have no area, and either may be past a limit that the zone's own is within.
    if (bias == Bias::Larger) kept->otherOutline = std::make_shared<Outline>(wholeEarth());
  }
  co_yield 1000;
}

/// Replaces a zone's own volume, which is a combination or a prism, with one of the other role.
Steps turnRole(VolumeRef& volume) {
  const Role role = opposite(volume->role());
  if (const CombinedVolume* combined = asCombined(*volume)) {
    CombinedVolume::Members members = combined->members();
    co_yield biasMembers(members, role);
    volume = std::make_shared<CombinedVolume>(std::move(members), role);
    co_return;
  }
  co_yield prepareOtherOutline(*volume);
  const Extrusion& own = static_cast<const Prism&>(*volume).extrusion();
  const std::shared_ptr<const Outline>& outline = own.outline()->footprint()->otherOutline;
  volume = outline ? std::make_shared<Prism>(outline, own.limits(), own.ceiling(), role) : nothing(role);
}

}  // namespace

VolumeRef allTheSky(double ceiling) {
  constexpr HeightRange kFromBelowAnyGround{-12'000, kUnlimited};
  return std::make_shared<Prism>(std::make_shared<Outline>(wholeEarth()), Limits(kFromBelowAnyGround), ceiling,
                                 Role::KeepIn);
}

Steps OtherOutlines::run() {
  for (const Volume* volume : volumes_) {
    co_yield prepareOtherOutline(*volume);
    co_yield 20;
  }
}

Steps biasMembers(CombinedVolume::Members& members, Role role) {
  for (const Operand operand : kOperands) {
    VolumeTree& tree = members[operand];
    tree.refit();
    const Role due = roleOf(operand, role);
    const auto errsWrongly = due == Role::KeepIn ? &VolumeTree::Summary::errsLarger : &VolumeTree::Summary::errsSmaller;
    for (size_t done = 0; const uint32_t slot : tree.slotsWith(errsWrongly)) {
      Member member = tree.at(slot);
      if (member.own) {
        member.volume = std::exchange(member.own, nullptr);
      } else {
        member.own = member.volume;
        co_yield turnRole(member.volume);
      }
      tree.set(slot, std::move(member));
      if (++done % 256 == 0) tree.refit();
      co_yield 100;
    }
    tree.refit();
  }
}

}  // namespace bdg
