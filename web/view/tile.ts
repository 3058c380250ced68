import type { Level, Vec3 } from '../api/cells.js';
import type { Tile } from '../api/view.js';

/** How many numbers `appendRecord` in src/bindings/airspace.cpp writes. */
export const RECORD_LENGTH = 6;

/** A tile whose instances lie in WASM memory. Its arrays are made when read, since that memory can grow. */
export class HeapTile implements Tile {
  readonly kind: 'boxes' | 'faces';
  readonly count: number;
  readonly origin: Vec3;
  readonly #memory: WebAssembly.Memory;
  readonly #address: number;
  readonly #zones: Tile['zones'] | (() => Tile['zones']);

  constructor(
    memory: WebAssembly.Memory,
    record: Float64Array,
    readonly key: string,
    readonly level: Level,
    zones: Tile['zones'] | (() => Tile['zones']),
    readonly colorVersion = 0,
    at = 0,
  ) {
    this.#memory = memory;
    this.#zones = zones;
    this.kind = record[at] === 0 ? 'boxes' : 'faces';
    this.count = record[at + 1];
    this.#address = record[at + 2];
    this.origin = [record[at + 3], record[at + 4], record[at + 5]];
  }

  get [Symbol.toStringTag](): string {
    return 'Tile';
  }

  get zones(): Tile['zones'] {
    return typeof this.#zones === 'function' ? this.#zones() : this.#zones;
  }

  get matrices(): Float32Array {
    return this.#floats(0, 16);
  }

  get colors(): Float32Array {
    return this.#floats(16, 4);
  }

  get lattice(): Float32Array {
    return this.#floats(20, this.kind === 'faces' ? 8 : 0);
  }

  #floats(before: number, each: number): Float32Array {
    return new Float32Array(this.#memory.buffer, this.#address + 4 * before * this.count, each * this.count);
  }
}
