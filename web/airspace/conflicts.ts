import type { Conflict, Route, RoutePoint } from '../api/routes.js';
import type { QueryOptions } from '../api/zones.js';
import { checkCallback, checkedLevel } from '../check.js';
import { ConflictKind, ConflictRecord, PointRecord } from '../generated/core.js';
import type { Pacer } from '../runtime/pacer.js';
import { runTask } from '../runtime/task.js';
import type { AirspaceContext } from './context.js';
import { type NativeRouteCheck, type NativeZoneSearch, withRoute } from './route.js';
import type { BuildContext } from './draft.js';
import type { Store } from './store.js';

const AT_A_TIME = 512;

function pointAt(records: Float64Array, at: number, isTimed: boolean): RoutePoint {
  const point: RoutePoint = {
    position: [records[at + PointRecord.lon], records[at + PointRecord.lat], records[at + PointRecord.height]],
    distance: records[at + PointRecord.distance],
  };
  if (isTimed) point.time = new Date(Math.round(records[at + PointRecord.time]));
  return point;
}

async function readConflicts(
  check: NativeRouteCheck,
  ids: Map<number, string>,
  isTimed: boolean,
  pacer: Pacer,
): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  for (let records; (records = check.records(conflicts.length, AT_A_TIME)).length > 0; await pacer.yieldIfDue()) {
    for (let at = 0; at < records.length; at += ConflictRecord.LENGTH + 2 * PointRecord.LENGTH) {
      const kind = records[at + ConflictRecord.kind];
      const entry = pointAt(records, at + ConflictRecord.LENGTH, isTimed);
      const exit = pointAt(records, at + ConflictRecord.LENGTH + PointRecord.LENGTH, isTimed);
      if (kind === ConflictKind.Enters) {
        const code = check.codeOf(conflicts.length);
        conflicts.push({
          kind: 'enters',
          zoneId: ids.get(records[at + ConflictRecord.zone])!,
          entry,
          exit,
          ...(code && { code }),
        });
      } else {
        conflicts.push({ kind: kind === ConflictKind.Leaves ? 'leaves' : 'ground', entry, exit });
      }
    }
  }
  return conflicts;
}

/** Runs the search, and reads the ids at once, since the zones may change while the check runs. */
async function checkAfter(
  search: NativeZoneSearch,
  store: Store,
  { filter }: QueryOptions,
  pacer: Pacer,
): Promise<[NativeRouteCheck, Map<number, string>]> {
  try {
    while (!search.advanceFor(pacer.timeLeft)) await pacer.yieldIfDue();
    const ids = new Map<number, string>();
    for (const handle of search.handles()) ids.set(handle, store.byHandle(handle).id);
    const leftOut = [];
    for (const handle of filter ? ids.keys() : []) {
      const entry = store.findHandle(handle);
      if (!entry || !filter?.(entry.zone)) leftOut.push(handle);
      if (pacer.timeLeft <= 0) await pacer.yieldIfDue();
    }
    return [search.check(Uint32Array.from(leftOut).sort()), ids];
  } finally {
    search.delete();
  }
}

export async function conflictsOf(
  airspace: AirspaceContext,
  route: Route,
  options: QueryOptions,
  context: BuildContext,
): Promise<Conflict[]> {
  const { level, filter: given } = options;
  checkCallback(given, 'filter');
  // Only cells with values can be costs, so no other zone is ever passed over.
  const costs = route?.costs == null ? undefined : airspace.store.find(route.costs);
  const filter: typeof given =
    costs?.recipe.valueAt?.(0) === undefined ? given : (zone) => zone.id !== costs.id && (!given || given(zone));
  const isTimed = route?.times != null;
  const [check, ids] = await withRoute(route, context, (laidOut) => {
    const search = laidOut.searchIn(airspace.native, level != null, checkedLevel(level ?? 0), filter != null);
    return checkAfter(search, airspace.store, { filter }, context.pacer);
  });
  return runTask(check, context, () => readConflicts(check, ids, isTimed, context.pacer));
}
