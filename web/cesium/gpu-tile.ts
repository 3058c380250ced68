import type { FrameTile, Tile } from '../api/view.js';
import { STAND_INS, TileUniforms } from '../generated/core.js';
import { DataTexture } from './data-texture.js';
import { type Drawing, type GpuResources, mayBeOccluded, runsOf } from './gpu-resources.js';
import type { Command, Vector } from './internals.js';
import type { TechniqueName } from './programs.js';
import type { Placement, Space } from './space.js';

/** A tile's instances on the GPU, and its draw commands, each made when first needed. */
export class GpuTile {
  readonly kind: Tile['kind'];
  readonly isOfStandIns: boolean;
  placements!: Placement[];
  readonly #zones: () => Tile['zones'];
  readonly #count: number;
  readonly #instances: DataTexture;
  readonly #commands = new Map<TechniqueName, Command[]>();
  readonly #offset: Vector;
  readonly #uniforms: Vector[];
  #pickColors?: DataTexture;
  #colorVersion: number;
  #drawing!: Drawing & { radius: number };

  constructor(
    private readonly gpu: GpuResources,
    tile: FrameTile,
  ) {
    const { kind, count, matrices, lattice } = tile;
    this.kind = kind;
    this.isOfStandIns = (tile.uniforms[TileUniforms.traits] & STAND_INS) !== 0;
    this.#zones = () => tile.zones;
    this.#count = count;
    this.#offset = new gpu.cesium.Cartesian3();
    this.#uniforms = [0, 1, 2].map(() => new gpu.cesium.Cartesian4());
    // The colours and the lattices follow the matrices in memory.
    const floats = new Float32Array(matrices.buffer, matrices.byteOffset, 20 * count + lattice.length);
    this.#instances = new DataTexture(gpu.cesium, gpu.context, floats.length / 4, true);
    this.#instances.write(0, floats);
    this.#colorVersion = tile.colorVersion;
  }

  get mayBeOccluded(): boolean {
    return mayBeOccluded(this.kind, this.#drawing);
  }

  /** Takes this frame's offset and uniforms, and any new colours. */
  update(tile: FrameTile, space: Space): void {
    const { offset, uniforms, colorVersion, origin, radius } = tile;
    [this.#offset.x, this.#offset.y, this.#offset.z] = offset;
    this.#uniforms.forEach((vector, i) => this.gpu.cesium.Cartesian4.unpack(uniforms, 4 * i, vector));
    if (colorVersion !== this.#colorVersion) this.#instances.write(4 * this.#count, tile.colors);
    this.#colorVersion = colorVersion;
    const traits = uniforms[TileUniforms.traits];
    if (this.#drawing?.space === space && this.#drawing.radius === radius && this.#drawing.traits === traits) return;
    this.#drawing = { instances: this.#count, traits, space, radius };
    this.placements = space.place(origin, radius);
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
    (this.#pickColors ??= new DataTexture(this.gpu.cesium, this.gpu.context, this.#count, false)).write(0, bytes);
  }

  /** One for each placement. */
  commands(name: TechniqueName): Command[] {
    let commands = this.#commands.get(name);
    if (commands) return commands;
    const counts = { x: this.#count, y: runsOf(this.#count).length };
    commands = this.placements.map(({ bounds, modelMatrix, bearings, map }) =>
      this.gpu.command(
        name,
        this.#drawing,
        { boundingVolume: bounds, modelMatrix },
        {
          u_instances: () => this.#instances.texture,
          u_pickColors: () => this.#pickColors?.texture,
          u_counts: () => counts,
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
    this.#instances.destroy();
    this.#pickColors?.destroy();
  }
}
