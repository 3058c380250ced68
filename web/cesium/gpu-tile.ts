import type { FrameTile, Tile } from '../api/view.js';
import { STAND_INS, TileUniforms } from '../generated/core.js';
import type { Command, Destroyable, GpuBuffer, Vector } from './internals.js';
import type { GpuResources } from './gpu-resources.js';
import { type TechniqueName, TECHNIQUES } from './programs.js';
import type { Placement, Space } from './space.js';

const VEC4 = 16;

/** A tile's buffers, and its draw commands, each made when first needed. They all read the same buffers. */
export class GpuTile {
  readonly kind: Tile['kind'];
  readonly isOfStandIns: boolean;
  readonly #zones: () => Tile['zones'];
  readonly #uniforms: Vector[];
  #radius = 0;
  readonly #count: number;
  readonly #buffer: GpuBuffer;
  readonly #attributes: Record<string, object>;
  readonly #vertexArray: Destroyable;
  readonly #commands = new Map<TechniqueName, Command[]>();
  readonly #offset: Vector;
  #picking?: { buffer: GpuBuffer; vertexArray: Destroyable };
  #colorVersion?: number;
  #space?: Space;
  placements!: Placement[];

  constructor(
    private readonly gpu: GpuResources,
    tile: FrameTile,
  ) {
    const { kind, count, matrices, lattice } = tile;
    this.kind = kind;
    this.isOfStandIns = (tile.uniforms[TileUniforms.traits] & STAND_INS) !== 0;
    this.#zones = () => tile.zones;
    this.#uniforms = [0, 1, 2].map(() => new gpu.cesium.Cartesian4());
    this.#count = count;
    this.#offset = new gpu.cesium.Cartesian3();
    const vertexBuffer = (this.#buffer = gpu.vertexBuffer({ sizeInBytes: 5 * VEC4 * count + lattice.byteLength }));
    vertexBuffer.copyFromArrayView(matrices);
    if (kind === 'faces') vertexBuffer.copyFromArrayView(lattice, 5 * VEC4 * count);

    const interleaved = (start: number, ...names: string[]) =>
      names.map((name, i): [string, object] => [
        name,
        { vertexBuffer, offsetInBytes: (start * count + i) * VEC4, strideInBytes: names.length * VEC4 },
      ]);
    this.#attributes = Object.fromEntries([
      ...interleaved(0, 'a_x', 'a_y', 'a_z', 'a_centre'),
      ...interleaved(4, 'a_color'),
      ...(kind === 'faces' ? interleaved(5, 'a_span', 'a_traits') : []),
    ]);
    this.#vertexArray = gpu.vertexArray(this.#attributes);
  }

  /** Takes this frame's offset, and any new colours. */
  update(tile: FrameTile, space: Space): void {
    [this.#offset.x, this.#offset.y, this.#offset.z] = tile.offset;
    this.#uniforms.forEach((vector, i) => this.gpu.cesium.Cartesian4.unpack(tile.uniforms, 4 * i, vector));
    if (tile.colorVersion !== this.#colorVersion) this.#buffer.copyFromArrayView(tile.colors, 4 * VEC4 * this.#count);
    this.#colorVersion = tile.colorVersion;
    if (space === this.#space && tile.radius === this.#radius) return;
    this.#radius = tile.radius;
    this.#space = space;
    this.placements = space.place(tile.origin, tile.radius);
    this.#commands.clear();
  }

  /** Gives the instances of each zone its colour in the pick pass. Four zeros leave them out. */
  setPickColors(colorOf: (zoneId: string) => number[]): void {
    const bytes = new Uint8Array(4 * this.#count);
    const words = new Uint32Array(bytes.buffer);
    let at = 0;
    for (const { id, count } of this.#zones()) {
      if (count > 0) bytes.set(colorOf(id), 4 * at);
      words.fill(words[at], at, (at += count));
    }
    if (!this.#picking) {
      const buffer = this.gpu.vertexBuffer({ sizeInBytes: bytes.length });
      const componentDatatype = this.gpu.cesium.ComponentDatatype.UNSIGNED_BYTE;
      const a_pick = { vertexBuffer: buffer, componentDatatype, normalize: true };
      this.#picking = { buffer, vertexArray: this.gpu.vertexArray({ ...this.#attributes, a_pick }) };
    }
    this.#picking.buffer.copyFromArrayView(bytes);
  }

  /** One for each placement. */
  commands(name: TechniqueName): Command[] {
    let commands = this.#commands.get(name);
    if (commands) return commands;
    const vertexArray = TECHNIQUES[name].define === 'PICKING' ? this.#picking?.vertexArray : this.#vertexArray;
    commands = this.placements.map(({ bounds, modelMatrix, bearings, map }) =>
      this.gpu.command(
        name,
        { vertexArray, instanceCount: this.#count, boundingVolume: bounds, modelMatrix },
        {
          u_offset: () => this.#offset,
          u_vertical: () => this.#uniforms[0],
          u_traits: () => this.#uniforms[1],
          u_stretch: () => this.#uniforms[2],
          u_bearings: () => bearings,
          u_map: () => map,
        },
      ),
    );
    this.#commands.set(name, commands);
    return commands;
  }

  destroy(): void {
    for (const thing of [this.#vertexArray, this.#picking?.vertexArray, this.#picking?.buffer, this.#buffer]) {
      thing?.destroy();
    }
  }
}
