import type { Position } from '../api/cells.js';
import type { PlanRequest } from '../api/planning.js';
import type { Route } from '../api/routes.js';
import type { QueryOptions } from '../api/zones.js';
import { checkCallback, checkedLevel, checkOptions, checkPosition } from '../check.js';
import { badValue, GridError, shown } from '../error.js';
import type { Native, NativeAirspace, NativeTask } from '../runtime/native.js';
import { runTask } from '../runtime/task.js';
import type { AirspaceContext } from './context.js';
import { checkedReference, type NativeSurfaces, REFERENCES } from './heights.js';
import { limitsOf } from './limits.js';
import { marginOf } from './route.js';
import type { BuildContext } from './draft.js';
import type { Store } from './store.js';
import { toMilliseconds } from './time.js';

/** Of src/bindings/plan.cpp. */
interface PlanModule extends Native {
  planRoute(
    airspace: NativeAirspace,
    surfaces: NativeSurfaces,
    request: object,
  ): NativeTask & { positions(): Float64Array; times(): Float64Array };
}

/** The fields that the route takes over from the request. */
const KEPT = ['name', 'reference', 'horizontalMargin', 'verticalMargin', 'timeMargin', 'clearance', 'costs'] as const;
const TIMING = ['departure', 'speed', 'latestDeparture', 'climbRate'] as const;
const KNOWN = ['from', 'to', 'via', 'lower', 'upper', ...KEPT, ...TIMING];

function stopsOf({ from, to, via }: PlanRequest): number[] {
  const between: unknown = via ?? [];
  if (!Array.isArray(between)) throw badValue('via', via, 'a list of positions', 'invalid-route');
  return [from, ...(between as Position[]), to].flatMap((stop) => {
    checkPosition(stop);
    if (stop[2] === undefined)
      throw new GridError('invalid-position', `${shown(stop)} needs a height.`, {
        problem: 'missing',
        name: 'height',
        value: stop,
      });
    return [stop[0], stop[1], stop[2]];
  });
}

function timingOf(request: PlanRequest): object {
  const given = TIMING.find((name) => request[name] != null);
  if (!given) return {};
  const { departure, speed } = request;
  if (departure == null || speed == null) {
    throw new GridError('invalid-route', `With ${given}, a plan needs both a departure and a speed.`, {
      problem: 'missing',
      name: speed == null ? 'speed' : 'departure',
    });
  }
  const climbRate = request.climbRate ?? speed;
  for (const [name, rate] of Object.entries({ speed, climbRate })) {
    if (typeof rate !== 'number') throw badValue(name, rate, 'a number', 'invalid-route');
  }
  const first = toMilliseconds(departure, 'departure');
  const last = toMilliseconds(request.latestDeparture ?? departure, 'latestDeparture');
  if (last < first)
    throw new GridError('invalid-time', 'latestDeparture is earlier than departure.', {
      problem: 'reversed',
      start: departure,
      end: request.latestDeparture,
    });
  return { departure: first, latestDeparture: last, speed, climbRate };
}

function costsOf(store: Store, id: string | undefined): object {
  if (id == null) return {};
  const { handle, recipe } = store.byId(id);
  if (recipe.valueAt?.(0) === undefined) {
    throw new GridError('invalid-option', `costs is ${shown(id)}, which is not a zone of cells with values.`, {
      problem: 'bad-value',
      name: 'costs',
      value: id,
    });
  }
  return { costs: handle, valueAt: (cell: number) => recipe.valueAt!(cell) };
}

export async function planRoute(
  airspace: AirspaceContext,
  request: PlanRequest,
  { level, filter }: QueryOptions,
  context: BuildContext,
): Promise<Route> {
  checkOptions(request, KNOWN, 'The request');
  checkCallback(filter, 'filter');
  const { store, heights } = airspace;
  const reference = checkedReference(request.reference, 'The request');
  const [lower, upper] = limitsOf(request);
  const kept = KEPT.filter((name) => request[name] != null).map((name) => [name, request[name]] as const);
  const route: Route = { positions: [], reference, ...Object.fromEntries(kept) };

  // An exception must not pass through the module, so what the filter throws waits for the end of the step.
  const faults: unknown[] = [];
  const rethrow = () => {
    if (faults.length > 0) throw faults[0];
  };
  const counts = (handle: number) => {
    try {
      const entry = store.findHandle(handle);
      return faults.length === 0 && !!entry && !!filter?.(entry.zone);
    } catch (fault) {
      return !faults.push(fault);
    }
  };

  const planner = (context.native as PlanModule).planRoute(airspace.native, heights.native, {
    stops: stopsOf(request),
    reference: REFERENCES[reference],
    lower: lower.height,
    lowerReference: REFERENCES[lower.reference],
    upper: upper.height === Infinity ? heights.ceiling : upper.height,
    upperReference: REFERENCES[upper.reference],
    horizontalMargin: marginOf(route, 'horizontalMargin'),
    verticalMargin: marginOf(route, 'verticalMargin'),
    timeMargin: 1000 * marginOf(route, 'timeMargin'),
    clearance: marginOf(route, 'clearance'),
    ...timingOf(request),
    ...costsOf(store, request.costs),
    level: level == null ? undefined : checkedLevel(level),
    filter: filter ? counts : undefined,
    idOf: (handle: number) => store.findHandle(handle)?.id ?? '',
  });
  const onProgress = (share: number) => {
    rethrow();
    context.onProgress?.(share);
  };
  return runTask(planner, { ...context, onProgress }, () => {
    const [numbers, times] = [planner.positions(), planner.times()];
    route.positions = Array.from({ length: numbers.length / 3 }, (_, i) => [
      numbers[3 * i],
      numbers[3 * i + 1],
      numbers[3 * i + 2],
    ]);
    if (times.length > 0) route.times = Array.from(times, (time) => new Date(time));
    return route;
  }).finally(rethrow);
}
