#include "airspace/airspace.h"
#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "volume/combination.h"

namespace bdg {
namespace {

std::unique_ptr<Combination> combination(uint32_t included, uint32_t within, uint32_t excluded, bool isRestricted) {
  return std::make_unique<Combination>(std::array{included, within, excluded}, isRestricted);
}

/// `members` has the number and then the handle of each, or `kNoZone`. A time of NaN means any.
void setMembers(Combination& self, const AirspaceBinding& binding, const val& members, double time) {
  const std::vector<uint32_t> numbers = toVector<uint32_t>(members);
  for (size_t i = 0; i < numbers.size(); i += 2) {
    const ZoneRef zone = numbers[i + 1] == kNoZone ? nullptr : binding.airspace->find(numbers[i + 1]);
    self.set(numbers[i], zone ? Member{zone->volume, std::isnan(time) || zone->schedule.isActiveAt(time)} : Member());
  }
}

/// As `setMembers`, with the places of changes in a batch for the handles.
void setStaged(Combination& self, const Batch& batch, const val& members, double time) {
  const std::vector<uint32_t> numbers = toVector<uint32_t>(members);
  for (size_t i = 0; i < numbers.size(); i += 2) {
    const Change& change = batch.changes[numbers[i + 1]];
    self.set(numbers[i], {change.volume, std::isnan(time) || !change.schedule || change.schedule->isActiveAt(time)});
  }
}

std::unique_ptr<VolumeBinding> nextVolume(Combination& self) {
  VolumeRef volume = self.nextVolume();
  return volume ? toBinding(std::move(volume)) : nullptr;
}

bool isKeepIn(const Combination& self) { return self.role() == Role::KeepIn; }

}  // namespace

EMSCRIPTEN_BINDINGS(combined) {
  emscripten::function("combination", guarded<&combination>);
  emscripten::class_<Combination, emscripten::base<Task>>("Combination")
      .function("setMembers", guarded<&setMembers>)
      .function("setStaged", guarded<&setStaged>)
      .function("nextVolume", guarded<&nextVolume>)
      .function("isKeepIn", guarded<&isKeepIn>);
}

}  // namespace bdg
