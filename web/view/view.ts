import type { AirspaceContext } from '../airspace/context.js';
import type { Vec3 } from '../api/cells.js';
import type { Camera, Frame, FrameTile, PickedCell, Stats, Tile, ViewOptions } from '../api/view.js';
import { cameraNumbers } from './camera.js';
import { checkCallback, checkedVector, checkOptions, isObject, joinCodes } from '../check.js';
import type { NativeView } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import { Resource } from '../runtime/resource.js';
import { VIEW_OPTIONS } from './options.js';
import { HeapTile, RECORD_LENGTH } from './tile.js';
import { toMilliseconds } from '../airspace/time.js';

const GROUPS = ['lod', 'budget', 'cache', 'deferWhileMoving'] as const;

// A frame is a head, then each tile's record with its key, level, colour version, radius and offset, then the released keys.
const HEAD_LENGTH = 4;
const TILE_LENGTH = RECORD_LENGTH + 7;

let views = 0;

/** What one camera needs of an airspace. Both renderers are built on it, and any other can be. */
export class View extends Resource {
  readonly #airspace: AirspaceContext;
  readonly #native: NativeView;
  readonly #prefix = `${++views}:`;
  /** Of the tiles that have been in a frame, and are not yet released. */
  readonly #known = new Map<number, { key: string; zones: Tile['zones'] }>();
  #options: ViewOptions = {};
  #reportedFailure?: GridError;

  /** @internal */
  constructor(airspace: AirspaceContext, options: ViewOptions) {
    super('View', airspace);
    this.#airspace = airspace;
    this.#native = airspace.engine.native.createView(airspace.native);
    const { engine } = airspace;
    this.own(() => {
      this.#native.delete();
      engine.dispatch();
    });
    try {
      this.setOptions(options);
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
    this.native.setOptions({ ...options, time }, joinCodes(highlight));
    this.#options = options;
  }

  /** Never waits for generation. `now` is in milliseconds. */
  update(camera: Camera, now: number = performance.now()): Frame {
    if (!Number.isFinite(now)) throw new GridError('invalid-time', `now is ${shown(now)}, and must be a number.`);
    const numbers = this.native.update(cameraNumbers(camera), now);
    const engine = this.#airspace.engine;
    engine.dispatch();

    const [settled, ranOutOfMemory, tileCount, highlightCount] = numbers;
    const tiles: FrameTile[] = [];
    let at = HEAD_LENGTH;
    for (; tiles.length < tileCount + highlightCount; at += TILE_LENGTH) {
      const record = numbers.subarray(at, at + TILE_LENGTH);
      const [id, level, colorVersion, radius, x, y, z] = record.subarray(RECORD_LENGTH);
      const { key, zones } =
        this.#known.get(id) ?? this.#learn(id, tiles.length < tileCount ? tiles.length : undefined);
      const tile = new HeapTile(engine.native.wasmMemory, record, key, level, zones, colorVersion);
      tiles.push(Object.assign(tile, { radius, offset: [x, y, z] as const }));
    }
    const released = Array.from(numbers.subarray(at), (id) => {
      this.#known.delete(id);
      return this.#prefix + id;
    });

    if (ranOutOfMemory) this.report(new GridError('out-of-memory', 'Memory ran out, so less detail is drawn.'));
    if (engine.failure !== this.#reportedFailure) this.report((this.#reportedFailure = engine.failure!));
    return { highlights: tiles.splice(tileCount), tiles, released, settled: settled === 1 };
  }

  /**
   * The first cell along a ray, in the picture of the last update: among boxes at the level drawn there, and on a
   * shell at the view's `level`. From inside a shell it is the cell at the wall that the ray meets.
   * A ray with a `length` ends after that many metres.
   */
  pick(ray: { origin: Vec3; direction: Vec3; length?: number }): PickedCell | undefined {
    const origin = checkedVector(ray?.origin, "The ray's origin", 'invalid-ray');
    const direction = checkedVector(ray.direction, "The ray's direction", 'invalid-ray');
    const hit = this.native.pick([...origin, ...direction], Number(ray.length ?? Infinity));
    if (!hit) return undefined;
    const { zone, recipe } = this.#airspace.store.byHandle(hit.zone);
    const value = recipe.valueAt?.(hit.paletteIndex);
    return { ...hit.cell, zoneId: zone.id, ...(value !== undefined && { value }) };
  }

  /** @internal */
  report(error: GridError): void {
    if (this.#options.onError) return this.#options.onError(error);
    queueMicrotask(() => {
      throw error;
    });
  }

  #learn(id: number, tile?: number): { key: string; zones: Tile['zones'] } {
    const runs = tile === undefined ? [] : this.#native.runsOf(tile);
    const zones = Array.from({ length: runs.length / 2 }, (_, i) => ({
      id: this.#airspace.store.byHandle(runs[2 * i]).zone.id,
      count: runs[2 * i + 1],
    }));
    const known = { key: this.#prefix + id, zones };
    this.#known.set(id, known);
    return known;
  }
}
