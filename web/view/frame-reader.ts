import type { Store } from '../airspace/store.js';
import type { Frame, FrameTile, Tile } from '../api/view.js';
import { FrameHead, TilePlace, TileUniforms } from '../generated/core.js';
import type { NativeView } from './native.js';
import { HeapTile, RECORD_LENGTH } from './tile.js';

const UNIFORMS_AT = RECORD_LENGTH + TilePlace.LENGTH;
const TILE_LENGTH = UNIFORMS_AT + TileUniforms.LENGTH;

let views = 0;

/** Makes the frames of one view from the numbers that the module gives. */
export class FrameReader {
  readonly #prefix = `${++views}:`;
  /** Of the tiles that have been in a frame, and are not yet released. */
  readonly #known = new Map<number, { key: string; zones: () => Tile['zones'] }>();

  constructor(
    private readonly view: NativeView,
    private readonly store: Store,
    private readonly memory: WebAssembly.Memory,
  ) {}

  read(numbers: Float64Array): Frame {
    const count = numbers[FrameHead.tiles];
    const floats = new Float32Array(numbers);
    const tiles: FrameTile[] = [];
    let at: number = FrameHead.LENGTH;
    for (; tiles.length < count + numbers[FrameHead.highlights]; at += TILE_LENGTH) {
      const record = numbers.subarray(at, at + UNIFORMS_AT);
      const read = (field: number) => record[RECORD_LENGTH + field];
      const id = read(TilePlace.key);
      const { key, zones } = this.#known.get(id) ?? this.#learn(id, tiles.length < count ? tiles.length : undefined);
      tiles.push(
        Object.assign(
          new HeapTile(this.memory, record, key, read(TilePlace.level), zones, read(TilePlace.colorVersion)),
          {
            radius: read(TilePlace.radius),
            offset: [read(TilePlace.offsetX), read(TilePlace.offsetY), read(TilePlace.offsetZ)] as const,
            uniforms: floats.subarray(at + UNIFORMS_AT, at + TILE_LENGTH),
          },
        ),
      );
    }
    const released = Array.from(numbers.subarray(at), (id) => {
      this.#known.delete(id);
      return this.#prefix + id;
    });
    return { highlights: tiles.splice(count), tiles, released, settled: numbers[FrameHead.isSettled] === 1 };
  }

  /** A tile may have thousands of zones, and few renderers ask for their ids. */
  #learn(id: number, tile?: number): { key: string; zones: () => Tile['zones'] } {
    const ranges = tile === undefined ? [] : this.view.rangesOf(tile);
    let zones: Tile['zones'] | undefined;
    const zoneAt = (_: unknown, i: number) => ({
      id: this.store.findHandle(ranges[2 * i])?.id ?? '',
      count: ranges[2 * i + 1],
    });
    const known = {
      key: this.#prefix + id,
      zones: () => (zones ??= Array.from({ length: ranges.length / 2 }, zoneAt)),
    };
    this.#known.set(id, known);
    return known;
  }
}
