import type { Level } from '../api/cells.js';
import type { Route } from '../api/routes.js';
import type { Occupancy } from '../api/traffic.js';
import type { PointOptions } from '../api/zones.js';
import { checkedLevel, splitCodes } from '../check.js';
import type { Native, NativeAirspace, NativeTask } from '../runtime/native.js';
import { runTask } from '../runtime/task.js';
import { type NativeRoute, withRoute } from './route.js';
import { leftOutBy, timeOrAny } from './selection.js';
import type { BuildContext } from './draft.js';
import type { Store } from './store.js';

const ROWS_AT_A_TIME = 4096;

/** Of src/bindings/analysis.cpp. */
interface NativeAnalysis extends Native {
  measure(airspace: NativeAirspace, zone: number): NativeTask & { cubicMetres(): number };
  overlapSearch(
    airspace: NativeAirspace,
    leftOut: number[],
    time: number,
    level: number,
  ): NativeTask & { pairs(): Uint32Array };
  occupancy(
    route: NativeRoute,
    level: number,
  ): NativeTask & {
    count(): number;
    some(first: number, count: number): [codes: Uint8Array, from: Float64Array, to: Float64Array];
  };
}

export function volumeOf(store: Store, id: string, context: BuildContext): Promise<number> {
  const task = (context.native as NativeAnalysis).measure(store.native, store.byId(id).handle);
  return runTask(task, context, () => task.cubicMetres());
}

/** A zone that is removed meanwhile has no pairs. */
export async function overlapsOf(
  store: Store,
  options: PointOptions,
  context: BuildContext,
): Promise<[string, string][]> {
  const level = options.level == null ? NaN : checkedLevel(options.level) || 0;
  const time = timeOrAny(options.time);
  const leftOut = await leftOutBy(options.filter, store, context.pacer);
  context.pacer.check();
  const task = (context.native as NativeAnalysis).overlapSearch(store.native, leftOut, time, level);
  const handles = await runTask(task, context, () => task.pairs());
  const pairs: [string, string][] = [];
  for (let i = 0; i < handles.length; i += 2) {
    const [first, second] = [store.findHandle(handles[i]), store.findHandle(handles[i + 1])];
    if (first && second) pairs.push([first.id, second.id]);
    if ((i + 2) % ROWS_AT_A_TIME === 0) await context.pacer.yieldIfDue();
  }
  return pairs;
}

export async function occupancyOf(route: Route, level: Level, context: BuildContext): Promise<Occupancy> {
  const native = context.native as NativeAnalysis;
  const task = await withRoute(route, { ...context, onProgress: undefined }, (laid) =>
    native.occupancy(laid, checkedLevel(level)),
  );
  return runTask(task, context, async () => {
    const count = task.count();
    const rows: Occupancy = { codes: [], from: new Float64Array(count), to: new Float64Array(count) };
    for (let first = 0; first < count; first += ROWS_AT_A_TIME) {
      const [codes, from, to] = task.some(first, Math.min(ROWS_AT_A_TIME, count - first));
      rows.codes.push(...splitCodes(codes));
      rows.from.set(from, first);
      rows.to.set(to, first);
      await context.pacer.yieldIfDue();
    }
    return rows;
  });
}
