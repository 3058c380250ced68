import type { MonitorOptions, Traffic, TrafficReport } from '../api/traffic.js';
import { checkCoordinates, checkOptions } from '../check.js';
import { badValue, GridError, tooMany } from '../error.js';
import { MOST_AIRCRAFT } from '../generated/core.js';
import type { Native, NativeAirspace, NativeTask } from '../runtime/native.js';
import { runTask } from '../runtime/task.js';
import { checkedReference } from './heights.js';
import { leftOutBy, timeOrAny } from './selection.js';
import type { BuildContext } from './draft.js';
import { NO_ZONE, type Store } from './store.js';

/** Of src/bindings/monitor.cpp. */
interface NativeMonitor extends Native {
  monitor(
    airspace: NativeAirspace,
    positions: Float64Array,
    velocities: ArrayLike<number>,
    corridors: ArrayLike<number>,
    leftOut: number[],
    time: number,
    range: number,
    lookAhead: number,
    separation: number[] | undefined,
  ): NativeTask & { report(): Omit<TrafficReport, 'nearest'> & { nearest: Uint32Array } };
}

function wrongLength(name: string, given: ArrayLike<unknown>, expected: number, needs: string): GridError {
  const details = { problem: 'wrong-length', name, count: given.length, expected };
  return new GridError('invalid-option', `${name} must be ${needs} aircraft.`, details);
}

function checkedNumber(value: unknown, name: string): number {
  if (typeof value === 'number') return value;
  throw badValue(name, value, 'a number');
}

function separationOf({ separation }: MonitorOptions): number[] | undefined {
  if (separation == null) return undefined;
  const axes = ['horizontal', 'vertical'] as const;
  checkOptions(separation, axes, 'separation');
  return axes.map((axis) => checkedNumber(separation[axis], `separation.${axis}`));
}

function velocitiesOf({ velocities, positions }: Traffic): ArrayLike<number> {
  if (velocities == null) return [];
  if (ArrayBuffer.isView(velocities) && velocities.length === positions.length) return velocities.slice();
  const { length } = positions;
  throw wrongLength('velocities', velocities, length, `a Float32Array of ${length} numbers, three for each`);
}

function corridorsOf({ corridors, positions }: Traffic, store: Store): ArrayLike<number> {
  if (corridors == null) return [];
  if (!Array.isArray(corridors) || 3 * corridors.length !== positions.length) {
    const count = positions.length / 3;
    throw wrongLength('corridors', corridors, count, `a list with one entry for each of the ${count}`);
  }
  const handles = new Uint32Array(corridors.length);
  for (let i = 0; i < handles.length; i++) {
    const id = (corridors as Required<Traffic>['corridors'])[i];
    handles[i] = id == null ? NO_ZONE : store.byId(id).handle;
  }
  return handles;
}

/** A copy, with heights above the ellipsoid. No model is asked about places that the module is going to refuse. */
async function positionsOf(traffic: Traffic, { heights, pacer }: BuildContext): Promise<Float64Array> {
  const reference = checkedReference(traffic.reference, 'The traffic');
  const positions = Float64Array.from(traffic.positions);
  if (reference === 'ellipsoid') return positions;
  const lonLat = new Float64Array((2 * positions.length) / 3);
  for (let i = 0; 3 * i < positions.length; i++) {
    if (!(Math.abs(positions[3 * i]) <= 180 && Math.abs(positions[3 * i + 1]) <= 90)) return positions;
    lonLat[2 * i] = positions[3 * i];
    lonLat[2 * i + 1] = positions[3 * i + 1];
  }
  const surface = await heights.sample(reference, lonLat, pacer);
  for (let i = 0; i < surface.length; i++) positions[3 * i + 2] += surface[i];
  return positions;
}

export async function monitor(
  store: Store,
  traffic: Traffic,
  options: MonitorOptions,
  context: BuildContext,
): Promise<TrafficReport> {
  checkOptions(traffic, ['positions', 'reference', 'velocities', 'corridors'], 'The traffic');
  checkCoordinates(traffic.positions, 3);
  if (traffic.positions.length > 3 * MOST_AIRCRAFT) {
    throw tooMany('aircraft', traffic.positions.length / 3, MOST_AIRCRAFT);
  }
  const range = checkedNumber(options.range ?? 500, 'range');
  const lookAhead = checkedNumber(options.lookAhead ?? 30, 'lookAhead');
  const [time, separation] = [timeOrAny(options.time), separationOf(options)];
  const [velocities, corridors] = [velocitiesOf(traffic), corridorsOf(traffic, store)];
  const positions = await positionsOf(traffic, context);
  const leftOut = await leftOutBy(options.filter, store, context.pacer);
  context.pacer.check();

  const native = context.native as NativeMonitor;
  const task = native.monitor(
    store.native,
    positions,
    velocities,
    corridors,
    leftOut,
    time,
    range,
    lookAhead,
    separation,
  );
  return runTask(task, context, () => {
    const report = task.report();
    const nearest = new Array<string | undefined>(report.nearest.length);
    for (let i = 0; i < nearest.length; i++) {
      nearest[i] = report.nearest[i] === NO_ZONE ? undefined : store.findHandle(report.nearest[i])?.id;
    }
    return { ...report, nearest };
  });
}
