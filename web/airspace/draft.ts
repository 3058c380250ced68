import type { Route } from '../api/routes.js';
import type { CellsInput, CombinedInput, Zone, ZoneInput } from '../api/zones.js';
import type { Native, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { runTask } from '../runtime/task.js';
import type { Heights } from './heights.js';

export type ZoneChanges = Partial<ZoneInput & CellsInput & CombinedInput & Route> &
  Pick<Partial<Zone>, 'visible' | 'route'>;

/** What making a zone may call on. */
export interface BuildContext {
  native: Native;
  heights: Heights;
  store: { needsOtherOutlines(): boolean };
  pacer: Pacer;
  /** Hears what share of one zone is done. */
  onProgress?: (share: number) => void;
}

/** How a zone was made, so that it can be made again with changes. */
export interface Recipe {
  /** `volume` gives the zone's present one, which the caller then deletes. */
  revise(changes: ZoneChanges, context: BuildContext, volume: () => NativeVolume): Promise<Draft>;
  /** Stands for its shape, where that can be told. */
  fingerprint?: number;
  /** As `Entry.readAs`. */
  readonly readAs?: 'keep-out' | 'keep-in';
  /** That of a polygon, a line or a point, as it was when the zone was made. */
  geometry?(): Generator<void, object>;
  /** The value of the cells with this palette index. */
  valueAt?(paletteIndex: number): number | undefined;
}

/** A zone that has been checked and built, and can be stored in one step. */
export interface Draft {
  recipe: Recipe;
  /** What its `Zone` shows. */
  fields: Partial<Zone>;
  /** None if its shape stays as it is. Whoever holds the draft deletes this. */
  volume?: NativeVolume;
  /** RGBA, or what paints it once it is staged. */
  palette: ArrayLike<number> | ((batch: NativeBatch) => void);
  /** Frees what `palette` holds. It is called where `volume` is deleted. */
  release?: () => void;
  schedule: number[][];
}

/** Of src/bindings/combined.cpp. */
interface NativeOutlines extends Native {
  otherOutlineOf(volume: NativeVolume): NativeTask;
  otherOutlinesIn(batch: NativeBatch): NativeTask;
}

/** Combined zones follow their members within one step, which is too short to make the outlines that they may need. */
export async function prepareAsMembers(zones: NativeVolume | NativeBatch, context: BuildContext): Promise<void> {
  if (!context.store.needsOtherOutlines()) return;
  const native = context.native as NativeOutlines;
  const task = 'stage' in zones ? native.otherOutlinesIn(zones) : native.otherOutlineOf(zones);
  await runTask(task, { pacer: context.pacer }, () => {});
}

/** As `Schedule::unpack` takes it. */
export function packSchedule(windows: number[][], times: number[] = []): number[] {
  for (const window of windows) {
    times.push(window.length);
    for (const time of window) times.push(time);
  }
  return times;
}
