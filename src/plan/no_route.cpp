#include "plan/no_route.h"

#include "base/error.h"

namespace bdg::plan {
namespace {

using Message = detail::Message;

void say(Message& message, const auto&... parts) { (message.append(parts), ...); }

void begin(Message& message, const char* problem) { say(message, "There is no route: ", Unsaid{"problem", problem}); }

/// The one that the cause lies at is also among the details.
void sayStop(Message& message, const PlanRequest& request, size_t stop, bool isCause = true) {
  const bool isVia = stop > 0 && stop + 1 < request.stops.size();
  if (isCause) say(message, Unsaid{"name", isVia ? "via" : stop == 0 ? "from" : "to"});
  if (isCause && isVia) say(message, Unsaid{"index", stop - 1});
  if (isVia) return say(message, "via[", stop - 1, "]");
  say(message, stop == 0 ? "the start" : "the goal");
}

void sayZone(Message& message, const PlanRequest& request, ZoneHandle zone) {
  say(message, "the zone \"", Named{"id", request.idOf(zone)}, "\"");
}

[[noreturn]] void end(Message& message, const NoRoute& of, ZoneHandle maybeScheduled = kNoZone) {
  const ZoneRef zone = maybeScheduled != kNoZone ? of.airspace.find(maybeScheduled) : nullptr;
  if (zone && !zone->schedule.isAlways()) {
    say(message, ". The zone \"", of.request.idOf(maybeScheduled), "\" has a schedule",
        of.request.isTimed() ? ": if it is the cause, the time is too short"
                             : ", which only a plan with a departure heeds");
  }
  say(message, ".");
  message.raise("no-route");
}

}  // namespace

void NoRoute::atStop(size_t stop, const Conflict& conflict, bool isOnVerticalLeg) const {
  const bool enters = conflict.kind == ConflictKind::Enters;
  const bool leaves = conflict.kind == ConflictKind::Leaves;
  Message message;
  begin(message, enters ? "in-zone" : leaves ? "outside" : "under-ground");
  say(message, isOnVerticalLeg ? "on the vertical leg at " : "at ");
  sayStop(message, request, stop);
  say(message, ", the aircraft is ",
      enters   ? "in "
      : leaves ? "outside the keep-in zones"
               : "under the ground, or its clearance");
  if (enters) sayZone(message, request, conflict.zone);
  if (enters || leaves) say(message, ", if its margins are counted");
  end(message, *this, conflict.zone);
}

void NoRoute::noRoom(size_t stop) const {
  Message message;
  begin(message, "no-room");
  say(message, "the band has no room for the aircraft at ");
  sayStop(message, request, stop);
  end(message, *this);
}

void NoRoute::walledIn(size_t stop, size_t other, ZoneHandle scheduled) const {
  Message message;
  begin(message, "walled-in");
  sayStop(message, request, stop);
  say(message, " is walled in, with no way within the band to ");
  sayStop(message, request, other, false);
  end(message, *this, scheduled);
}

void NoRoute::tooLittleTime(const Conflict& conflict) const {
  Message message;
  begin(message, "time");
  say(message, "the time is too short, as ");
  if (conflict.kind == ConflictKind::Enters) sayZone(message, request, conflict.zone);
  say(message, conflict.kind == ConflictKind::Enters ? " is in the way" : "a keep-in zone is closed",
      ". No way round is clear, at any departure up to latestDeparture");
  end(message, *this);
}

}  // namespace bdg::plan
