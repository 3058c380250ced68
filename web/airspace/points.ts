import type { Position } from '../api/cells.js';
import type { PointOptions, ZonesOfPoints } from '../api/zones.js';
import { checkCallback, checkCoordinates, checkedLevel, checkOptions, checkPosition } from '../check.js';
import { ZONES_IN_PLACE } from '../generated/core.js';
import { throwRefusal } from '../runtime/module.js';
import type { Native, NativeAirspace, NativeTask } from '../runtime/native.js';
import { concatenated } from '../runtime/steps.js';
import type { TaskContext } from '../runtime/task.js';
import type { AirspaceContext } from './context.js';
import { toMilliseconds } from './time.js';

export const POINT_OPTIONS = ['level', 'time', 'filter'];

const POINTS_AT_A_TIME = 16_384;

/** The zones of some points, and where those of each point end. */
interface Answers {
  handles: Uint32Array;
  ends: Uint32Array;
}

/** Of src/bindings/points.cpp. A level or a time of NaN means none. */
interface NativePoints extends Native {
  _zonesAt(
    airspace: number,
    lon: number,
    lat: number,
    hasHeight: number,
    height: number,
    level: number,
    time: number,
  ): number;
  addressOf(airspace: NativeAirspace): number;
  firstZonesAddress(): number;
  allZones(): Uint32Array;
  pointBatch(
    airspace: NativeAirspace,
    coordinates: Float64Array,
    dimensions: number,
    firstIndex: number,
    level: number,
    time: number,
  ): NativeTask & { takeAnswers(first: number): Answers };
}

function levelOf(level: number | undefined): number {
  return level == null ? NaN : checkedLevel(level) || 0;
}

export class PointQueries {
  #address = 0;
  /** Where the module leaves the handles that it finds. The view is emptied when unshared memory grows. */
  #firstZones = new Uint32Array();
  /** Live traffic asks about one time again and again. */
  #lastTime?: { text: string; milliseconds: number };

  constructor(private readonly airspace: AirspaceContext) {}

  zonesAt(position: Position, options?: PointOptions): string[] {
    const { engine, store } = this.airspace;
    const native = engine.native as NativePoints;
    checkPosition(position);
    let [level, time] = [NaN, NaN];
    if (options !== undefined) {
      checkOptions(options, POINT_OPTIONS);
      checkCallback(options.filter, 'filter');
      level = levelOf(options.level);
      time = this.#timeOf(options.time);
    }
    this.#address ||= native.addressOf(store.native);
    engine.checkRunning();
    const height = position[2];
    let count = native._zonesAt(
      this.#address,
      position[0],
      position[1],
      height === undefined ? 0 : 1,
      height ?? 0,
      level,
      time,
    );
    if (native.refusal) throwRefusal(native);
    if (count < 0) {
      if (this.airspace.heights.fetcher.fetchAtOnce()) return this.zonesAt(position, options);
      count = ~count;
    }
    if (count === 0) return [];

    if (this.#firstZones.length === 0) {
      this.#firstZones = new Uint32Array(native.wasmMemory.buffer, native.firstZonesAddress(), ZONES_IN_PLACE);
    }
    const handles = count > ZONES_IN_PLACE ? native.allZones() : this.#firstZones;
    const ids = new Array<string>(count);
    for (let i = 0; i < count; i++) ids[i] = store.idOf(handles[i])!;
    const filter = options?.filter;
    if (!filter) return ids;
    const zones = ids.map((id) => store.byId(id).zone);
    return ids.filter((_, i) => filter(zones[i]));
  }

  async zonesAtMany(
    coordinates: Float64Array,
    dimensions: 2 | 3,
    options: PointOptions,
    { pacer, onProgress }: TaskContext,
  ): Promise<ZonesOfPoints> {
    checkCoordinates(coordinates, dimensions);
    checkCallback(options.filter, 'filter');
    const { engine, store } = this.airspace;
    const [level, time, filter] = [levelOf(options.level), this.#timeOf(options.time), options.filter];
    const total = coordinates.length / dimensions;
    const offsets = new Uint32Array(total + 1);
    const lists: string[][] = [];
    let done = 0;

    // Handles become ids before anything else runs, and may remove their zones.
    const collect = ({ handles, ends }: Answers): void => {
      const first = offsets[done];
      const ids = filter ? [] : store.idsOf(handles);
      lists.push(ids);
      if (filter) {
        for (let point = 0, at = 0; point < ends.length; offsets[done + ++point] = first + ids.length) {
          for (; at < ends[point] - first; at++) {
            const entry = store.findHandle(handles[at]);
            if (entry && filter(entry.zone)) ids.push(entry.id);
          }
        }
      } else {
        offsets.set(ends, done + 1);
      }
      done += ends.length;
    };
    do {
      const some = coordinates.subarray(done * dimensions, (done + POINTS_AT_A_TIME) * dimensions);
      const task = (engine.native as NativePoints).pointBatch(store.native, some, dimensions, done, level, time);
      try {
        for (let isDone = false; !isDone; await pacer.yieldIfDue()) {
          isDone = task.advanceFor(filter ? 0 : pacer.timeLeft);
          collect(task.takeAnswers(offsets[done]));
          if (!isDone) await this.airspace.heights.fetcher.fetch(pacer);
          onProgress?.(total === 0 ? 1 : done / total);
        }
      } finally {
        task.delete();
      }
    } while (done < total);
    return { offsets, ids: await pacer.run(concatenated(lists)) };
  }

  #timeOf(time: Date | string | undefined): number {
    if (time == null) return NaN;
    if (typeof time !== 'string') return toMilliseconds(time, 'time');
    if (this.#lastTime?.text !== time) this.#lastTime = { text: time, milliseconds: toMilliseconds(time, 'time') };
    return this.#lastTime.milliseconds;
  }
}
