import { Airspace } from './airspace/airspace.js';
import type { Cell, Level, Position } from './api/cells.js';
import type { LodGroupOptions } from './api/lod.js';
import type { AirspaceOptions } from './api/ground.js';
import { checkedCode, checkedLevel, checkOptions, checkPosition, joinCodes, splitCodes } from './check.js';
import type { Engine } from './runtime/engine.js';
import type { Native } from './runtime/native.js';
import { GridError, shown } from './error.js';
import { LodGroup } from './lod/group.js';
import { missingFile } from './runtime/faults.js';
import { Pacer } from './runtime/pacer.js';
import { Resource } from './runtime/resource.js';

const POSITIONS_AT_A_TIME = 4096;

/** The running module: codes, sets of cells, and the way to airspaces. A Node program need not destroy it. */
export class Grid extends Resource {
  #engine?: Engine;
  /** For each length, the bytes in which `encode` finds a code. They never move. */
  readonly #lastCode: Uint8Array[] = [];

  /** @internal */
  constructor(
    engine: Engine,
    /** Which build is running. */
    readonly threading: 'pthreads' | 'worker',
  ) {
    super('Grid');
    this.#engine = engine;
    this.own(() => {
      engine.stop(new GridError('destroyed', 'This Grid has been destroyed.'));
      this.#engine = undefined;
      this.#lastCode.length = 0;
    });
  }

  /** @internal */
  get engine(): Engine {
    if (!this.#engine) this.checkAlive();
    return this.#engine!;
  }

  get #native(): Native {
    return this.engine.native;
  }

  /** The bytes in use in the WASM heaps, for finding leaks. */
  get allocatedBytes(): number {
    return this.engine.allocatedBytes;
  }

  /** The code of the cell that holds a position: a 3D code if it has a height, else a 2D code. */
  encode(position: Position, level: Level): string {
    checkPosition(position);
    const native = this.#native;
    const height = position[2];
    const length = native.encode(position[0], position[1], height ?? 0, height !== undefined, checkedLevel(level));
    // A view is emptied when unshared memory grows.
    if (!this.#lastCode[length]?.length) {
      this.#lastCode[length] = new Uint8Array(native.wasmMemory.buffer, native.lastCodeAddress(), length);
    }
    return String.fromCharCode.apply(null, this.#lastCode[length] as unknown as number[]);
  }

  /** `coordinates` is lon, lat, lon, lat, … or, with 3 `dimensions`, lon, lat, height, …. */
  encodeMany(coordinates: Float64Array, level: Level, dimensions: 2 | 3): string[] {
    if (dimensions !== 2 && dimensions !== 3) {
      throw new GridError('invalid-option', `dimensions is ${shown(dimensions)}, and must be 2 or 3.`);
    }
    if (!ArrayBuffer.isView(coordinates) || coordinates.length % dimensions !== 0) {
      const given = ArrayBuffer.isView(coordinates) ? `${coordinates.length} numbers` : shown(coordinates);
      const message = `coordinates is ${given}, and must be a Float64Array with ${dimensions} for each position.`;
      throw new GridError('invalid-position', message);
    }
    const codes = new Array<string>(coordinates.length / dimensions);
    let next = 0;
    do {
      const some = coordinates.subarray(next * dimensions, (next + POSITIONS_AT_A_TIME) * dimensions);
      for (const code of splitCodes(this.#native.encodeMany(some, checkedLevel(level), dimensions, next))) {
        codes[next++] = code;
      }
    } while (next < codes.length);
    return codes;
  }

  /** Takes either letter case, and spaces around the code. */
  decode(code: string): Cell {
    return this.#native.decode(checkedCode(code));
  }

  /** The cell that holds this one: at the level above, or at `level`. */
  parent(code: string, level?: Level): string {
    return this.#native.parent(checkedCode(code), level !== undefined, level === undefined ? 0 : checkedLevel(level));
  }

  children(code: string): string[] {
    return splitCodes(this.#native.children(checkedCode(code)));
  }

  /** The cells that share a face with this one, or with `diagonal` also an edge or a corner. */
  neighbors(code: string, options?: { diagonal?: boolean }): string[] {
    return splitCodes(this.#native.neighbors(checkedCode(code), Boolean(options?.diagonal)));
  }

  /** The same cell, of level 4 or finer, as GB/T 40087 names it. */
  toGeoSOT(code: string): string {
    return this.#native.toGeoSOT(checkedCode(code));
  }

  fromGeoSOT(code: string): string {
    return this.#native.fromGeoSOT(checkedCode(code));
  }

  /** The same 3D cell, of level 5 or finer, with the binary height digits that some other codecs write. */
  toAnnexC(code: string): string {
    return this.#native.toAnnexC(checkedCode(code));
  }

  fromAnnexC(code: string): string {
    return this.#native.fromAnnexC(checkedCode(code));
  }

  /** The fewest cells, of mixed levels, that fill the same space. */
  compact(codes: Iterable<string>): string[] {
    return splitCodes(this.#native.compact(joinCodes(codes)));
  }

  /** The same space, in cells of one level. */
  uncompact(codes: Iterable<string>, level: Level): string[] {
    return splitCodes(this.#native.uncompact(joinCodes(codes), checkedLevel(level)));
  }

  /** The result is compact, as are those of `intersection` and `difference`. */
  union(a: Iterable<string>, b: Iterable<string>): string[] {
    return splitCodes(this.#native.union(joinCodes(a), joinCodes(b)));
  }

  intersection(a: Iterable<string>, b: Iterable<string>): string[] {
    return splitCodes(this.#native.intersection(joinCodes(a), joinCodes(b)));
  }

  /** What is in `a` and not in `b`. */
  difference(a: Iterable<string>, b: Iterable<string>): string[] {
    return splitCodes(this.#native.difference(joinCodes(a), joinCodes(b)));
  }

  /** A list of positions as people write them, with heights in metres. What reads two ways is refused. */
  async parsePositions(text: string, options: { signal?: AbortSignal } = {}): Promise<Position[]> {
    checkOptions(options, ['signal']);
    const pacer = new Pacer(this, options.signal);
    const { parsePositions } = await import('./formats/positions.js').catch(missingFile);
    return pacer.run(parsePositions(text));
  }

  createAirspace(options: AirspaceOptions = {}): Airspace {
    return new Airspace(this, options);
  }

  /** Instanced meshes with levels of detail, for aircraft, masts and pads. The meshes are copied. */
  createLodGroup(options: LodGroupOptions): LodGroup {
    return new LodGroup(this, options);
  }
}
