import type { AirspaceContext } from '../airspace/context.js';
import { toMilliseconds } from '../airspace/time.js';
import type { Camera, Frame, PickedCell, PickRay, Stats, ViewOptions } from '../api/view.js';
import { checkCallback, checkOptions, isObject, joinCodes } from '../check.js';
import { badValue, GridError, messageOf } from '../error.js';
import { FrameHead } from '../generated/core.js';
import { Resource } from '../runtime/resource.js';
import { cameraNumbers, rayNumbers } from './camera.js';
import { FrameReader } from './frame-reader.js';
import { GroundFeed } from './ground-feed.js';
import type { NativeView, ViewNative } from './native.js';
import { VIEW_OPTIONS } from './options.js';
import { ZoneMarks } from './zone-marks.js';

const GROUPS = ['lod', 'budget', 'cache', 'deferWhileMoving', 'exaggeration', 'lattice'] as const;

/** What one camera needs of an airspace. Both renderers are built on it, and any other can be. */
export class View extends Resource {
  readonly #airspace: AirspaceContext;
  readonly #native: NativeView;
  readonly #frames: FrameReader;
  readonly #marks: ZoneMarks;
  readonly #ground: GroundFeed;
  #options: ViewOptions = {};
  #reportedFailure?: GridError;

  /** @internal */
  constructor(airspace: AirspaceContext, options: ViewOptions) {
    super('View', airspace);
    this.#airspace = airspace;
    const { engine, store } = airspace;
    this.#native = (engine.native as ViewNative).createView(airspace.native);
    this.#frames = new FrameReader(this.#native, store, engine.native.wasmMemory);
    this.#marks = new ZoneMarks(store, this.#native);
    this.#ground = new GroundFeed(this, airspace.heights);
    this.own(() => {
      this.#marks.stop();
      this.#native.delete();
      engine.dispatch();
    });
    try {
      this.setOptions(options);
      this.#native.catchUp();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @internal */
  get native(): NativeView {
    this.checkAlive();
    return this.#native;
  }

  get stats(): Stats {
    return this.native.stats();
  }

  /** If any is refused, none changes. */
  setOptions(changes: ViewOptions): void {
    checkOptions(changes, VIEW_OPTIONS);
    checkCallback(changes.onError, 'onError');
    const options = { ...this.#options, ...changes };
    for (const group of GROUPS) {
      if (isObject(changes[group])) Object.assign(options, { [group]: { ...this.#options[group], ...changes[group] } });
    }
    const time = options.time == null ? undefined : toMilliseconds(options.time, 'time');
    const highlight = typeof options.highlight === 'string' ? [options.highlight] : (options.highlight ?? []);
    const mark = this.#marks.prepare(changes);
    this.native.setOptions({ ...options, time }, joinCodes(highlight));
    this.#options = options;
    mark();
  }

  /** Never waits for generation. `now` is in milliseconds. */
  update(camera: Camera, now: number = performance.now()): Frame {
    if (!Number.isFinite(now)) throw badValue('now', now, 'a number', 'invalid-time');
    this.#catchUp();
    const numbers = this.native.update(cameraNumbers(camera), now);
    const { engine } = this.#airspace;
    engine.dispatch();
    const frame = this.#frames.read(numbers);
    if (numbers[FrameHead.wantsGround] && this.#ground.fetch()) frame.settled = false;
    if (numbers[FrameHead.ranOutOfMemory]) {
      this.report(new GridError('out-of-memory', 'Memory ran out, so less detail is drawn.'));
    }
    if (engine.failure !== this.#reportedFailure) this.report((this.#reportedFailure = engine.failure!));
    return frame;
  }

  /**
   * The first cell along a ray, in the picture of the last update: on a shell at the view's `level`, and among boxes
   * at the level drawn there. From inside a shell it is the cell at the wall that the ray meets. Where the slice shows,
   * it is the cell of the slice.
   */
  pick(ray: PickRay): PickedCell | undefined {
    return this.#pick(ray, 1)[0];
  }

  /** A cell of each zone along a ray, as `pick` finds it, the nearest first. */
  pickAll(ray: PickRay): PickedCell[] {
    return this.#pick(ray, 2 ** 31);
  }

  /** @internal */
  report(error: GridError): void {
    if (this.#options.onError) return this.#options.onError(error);
    queueMicrotask(() => {
      throw error;
    });
  }

  #catchUp(): void {
    this.checkAlive();
    const failure = this.#marks.catchUp();
    if (failure) this.report(new GridError('invalid-option', `The filter threw: ${messageOf(failure.error)}`));
  }

  #pick(ray: PickRay, most: number): PickedCell[] {
    this.#catchUp();
    return this.native.pick(...rayNumbers(ray), most).map(({ cell, zone, paletteIndex }) => {
      if (zone === undefined) return cell;
      const entry = this.#airspace.store.byHandle(zone);
      const value = entry.recipe.valueAt?.(paletteIndex);
      return { ...cell, zoneId: entry.id, ...(value !== undefined && { value }) };
    });
  }
}
