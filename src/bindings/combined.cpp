#include "airspace/airspace.h"
#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "volume/combination.h"
#include "volume/combined_bias.h"

namespace bdg {
namespace {

std::unique_ptr<Combination> combination(uint32_t included, uint32_t within, uint32_t excluded, bool isRestricted) {
  return std::make_unique<Combination>(std::array{included, within, excluded}, isRestricted);
}

/// With a time, it counts if it is active then. With NaN, its schedule is for the queries.
void setMember(Combination& self, uint32_t index, const VolumeRef& volume, const Schedule& schedule, double time) {
  if (!std::isnan(time) || schedule.isAlways())
    return self.set(index, {volume, schedule.isAlways() || schedule.isActiveAt(time)});
  const std::shared_ptr<const Schedule>& before = self.at(index).schedule;
  self.set(index, {volume, true, before && *before == schedule ? before : std::make_shared<const Schedule>(schedule)});
}

/// `members` has the number and then the handle of each, or `kNoZone`.
void setMembers(Combination& self, const AirspaceBinding& binding, const val& members, double time) {
  const std::vector<uint32_t> numbers = toVector<uint32_t>(members);
  for (size_t i = 0; i < numbers.size(); i += 2) {
    const ZoneRef zone = numbers[i + 1] == kNoZone ? nullptr : binding.airspace->find(numbers[i + 1]);
    zone ? setMember(self, numbers[i], zone->volume, zone->schedule, time) : self.set(numbers[i], {});
  }
}

/// As `setMembers`, with the places of changes in a batch for the handles. With `keepsShapes`, they are changes that
/// will leave their zones' volumes alone.
void setStaged(Combination& self, const Batch& batch, const val& members, double time, bool keepsShapes) {
  const std::vector<uint32_t> numbers = toVector<uint32_t>(members);
  for (size_t i = 0; i < numbers.size(); i += 2) {
    const Change& change = batch.changes[numbers[i + 1]];
    const VolumeRef volume = keepsShapes ? self.at(numbers[i]).zone() : change.volume;
    setMember(self, numbers[i], volume, change.schedule.value_or(Schedule()), time);
  }
}

void setEverywhere(Combination& self, const val& numbers, double ceiling) {
  const VolumeRef sky = allTheSky(ceiling);
  for (const uint32_t number : toVector<uint32_t>(numbers)) self.set(number, {sky});
}

std::unique_ptr<Combination> copyOfCombination(const Combination& self) { return self.copy(); }
void refit(Combination& self) { self.refit(); }
bool release(Combination& self) { return self.release(); }

std::unique_ptr<VolumeBinding> nextVolume(Combination& self) {
  VolumeRef volume = self.nextVolume();
  return volume ? toBinding(std::move(volume)) : nullptr;
}

bool isKeepIn(Combination& self) { return self.role() == Role::KeepIn; }

bool turnsRoles(const Combination& self) { return self.turnsRoles(); }

std::unique_ptr<OtherOutlines> otherOutlineOf(const VolumeBinding& zone) {
  return std::make_unique<OtherOutlines>(std::vector{zone.volume.get()});
}

std::unique_ptr<OtherOutlines> otherOutlinesIn(const Batch& batch) {
  return std::make_unique<OtherOutlines>(batch.volumes());
}

}  // namespace

EMSCRIPTEN_BINDINGS(combined) {
  emscripten::function("combination", guarded<&combination>);
  emscripten::class_<Combination, emscripten::base<Task>>("Combination")
      .function("setMembers", guarded<&setMembers>)
      .function("setStaged", guarded<&setStaged>)
      .function("setEverywhere", guarded<&setEverywhere>)
      .function("copy", guarded<&copyOfCombination>)
      .function("refit", guarded<&refit>)
      .function("release", guarded<&release>)
      .function("nextVolume", guarded<&nextVolume>)
      .function("isKeepIn", guarded<&isKeepIn>)
      .function("turnsRoles", guarded<&turnsRoles>);
  emscripten::function("otherOutlineOf", guarded<&otherOutlineOf>);
  emscripten::function("otherOutlinesIn", guarded<&otherOutlinesIn>);
  emscripten::class_<OtherOutlines, emscripten::base<Task>>("OtherOutlines");
}

}  // namespace bdg
