import { Airspace } from './airspace/airspace.js';
import type { Cell, GeoSOT64, Level, Position } from './api/cells.js';
import type { FileData } from './api/files.js';
import type { LodGroupOptions, Mesh } from './api/lod.js';
import type { AirspaceOptions } from './api/ground.js';
import { checkCoordinates, checkedCode, checkedLevel, checkOptions } from './check.js';
import { packGeoSOT64, unpackGeoSOT64 } from './codes/geosot.js';
import { CodeSource, collectCodes, type NativeCodeLists } from './codes/lists.js';
import { SingleCodes } from './codes/single.js';
import { CellSides, CodeForm } from './generated/core.js';
import type { Engine } from './runtime/engine.js';
import { GridError } from './error.js';
import { LodGroup } from './lod/group.js';
import { missingFile } from './runtime/faults.js';
import { Pacer } from './runtime/pacer.js';
import { Resource } from './runtime/resource.js';

/** The running module: codes, sets of cells, and the way to airspaces. A Node program need not destroy it. */
export class Grid extends Resource {
  #engine?: Engine;
  #single?: SingleCodes;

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
      this.#single = undefined;
    });
  }

  /** @internal */
  get engine(): Engine {
    if (!this.#engine) this.checkAlive();
    return this.#engine!;
  }

  get #one(): SingleCodes {
    return (this.#single ??= new SingleCodes(this.engine));
  }

  get #many(): NativeCodeLists {
    return this.engine.native as NativeCodeLists;
  }

  /** The bytes in use in the WASM heaps, for finding leaks. */
  get allocatedBytes(): number {
    return this.engine.allocatedBytes;
  }

  /** The code of the cell that holds a position: a 3D code if it has a height, else a 2D code. */
  encode(position: Position, level: Level): string {
    return this.#one.encode(position, level);
  }

  /** `coordinates` is lon, lat, lon, lat, … or, with 3 `dimensions`, lon, lat, height, …. */
  encodeMany(coordinates: Float64Array, level: Level, dimensions: 2 | 3): string[] {
    checkCoordinates(coordinates, dimensions);
    return collectCodes((sink) => this.#many.encodeMany(sink, coordinates, checkedLevel(level), dimensions));
  }

  /** Takes either letter case, and spaces around the code. */
  decode(code: string): Cell {
    return this.#one.decode(code);
  }

  /** West, south, east, north, bottom and top for each code. A 2D code has NaN for the last two. */
  decodeMany(codes: Iterable<string>): Float64Array {
    const source = new CodeSource(codes);
    const sides = new Float64Array(CellSides.LENGTH * source.count);
    this.#many.decodeMany(source, sides);
    return sides;
  }

  /** The cell that holds this one: at the level above, or at `level`. */
  parent(code: string, level?: Level): string {
    return this.#one.parent(code, level);
  }

  children(code: string): string[] {
    return collectCodes((sink) => this.#many.children(sink, checkedCode(code)));
  }

  /** The cells that share a face with this one, or with `diagonal` also an edge or a corner. */
  neighbors(code: string, options?: { diagonal?: boolean }): string[] {
    if (options !== undefined) checkOptions(options, ['diagonal']);
    return this.#one.neighbors(code, Boolean(options?.diagonal));
  }

  /** The same cell, of level 4 or finer, as GB/T 40087 names it. */
  toGeoSOT(code: string): string {
    return this.#one.convert(code, CodeForm.ToGeoSot);
  }

  fromGeoSOT(code: string): string {
    return this.#one.convert(code, CodeForm.FromGeoSot);
  }

  /** The same cells, of level 4 or finer and in the same order, as the integers that databases keep. */
  toGeoSOT64(codes: Iterable<string>): GeoSOT64 {
    return unpackGeoSOT64(this.#many.toGeoSOT64(new CodeSource(codes)));
  }

  /** The compact set that fills the same space as cells of any GeoSOT levels from 9 to 32. */
  fromGeoSOT64(cells: GeoSOT64): string[] {
    return collectCodes((sink) => this.#many.fromGeoSOT64(sink, packGeoSOT64(cells)));
  }

  /** The same 3D cell, of level 5 or finer, with the binary height digits that some other codecs write. */
  toAnnexC(code: string): string {
    return this.#one.convert(code, CodeForm.ToAnnexC);
  }

  fromAnnexC(code: string): string {
    return this.#one.convert(code, CodeForm.FromAnnexC);
  }

  /** The fewest cells, of mixed levels, that fill the same space. */
  compact(codes: Iterable<string>): string[] {
    return collectCodes((sink) => this.#many.compact(sink, new CodeSource(codes)));
  }

  /** The same space, in cells of one level. */
  uncompact(codes: Iterable<string>, level: Level): string[] {
    return collectCodes((sink) => this.#many.uncompact(sink, new CodeSource(codes), checkedLevel(level)));
  }

  /** The result is compact, as are those of `intersection` and `difference`. */
  union(a: Iterable<string>, b: Iterable<string>): string[] {
    return collectCodes((sink) => this.#many.union(sink, new CodeSource(a), new CodeSource(b)));
  }

  intersection(a: Iterable<string>, b: Iterable<string>): string[] {
    return collectCodes((sink) => this.#many.intersection(sink, new CodeSource(a), new CodeSource(b)));
  }

  /** What is in `a` and not in `b`. */
  difference(a: Iterable<string>, b: Iterable<string>): string[] {
    return collectCodes((sink) => this.#many.difference(sink, new CodeSource(a), new CodeSource(b)));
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

  /** A glTF or GLB model as one mesh, with the base colours of its materials. */
  async readMesh(data: FileData, options: { signal?: AbortSignal } = {}): Promise<Mesh> {
    checkOptions(options, ['signal']);
    const pacer = new Pacer(this, options.signal);
    return (await import('./lod/gltf.js').catch(missingFile)).readMesh(data, pacer);
  }

  /** Instanced meshes with levels of detail, for aircraft, masts and pads. The meshes are copied. */
  createLodGroup(options: LodGroupOptions): LodGroup {
    return new LodGroup(this, options);
  }
}
