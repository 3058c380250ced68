import type { Store } from '../airspace/store.js';
import type { Vec3 } from '../api/cells.js';
import type { Frame, FrameTile, Tile } from '../api/view.js';
import { FrameHead, STAND_INS, TilePlace, TileUniforms } from '../generated/core.js';
import type { NativeView } from './native.js';
import { HeapTile, RECORD_LENGTH } from './tile.js';

const UNIFORMS_AT = RECORD_LENGTH + TilePlace.LENGTH;
const TILE_LENGTH = UNIFORMS_AT + TileUniforms.LENGTH;

let views = 0;

/** What outlasts a frame, of a tile. */
interface Identity {
  key: string;
  zones: () => Tile['zones'];
}

/** A tile whose record starts `at` some place in a frame's numbers. */
class PlacedTile extends HeapTile implements FrameTile {
  readonly radius: number;
  readonly offset: Vec3;
  readonly uniforms = new Float32Array(TileUniforms.LENGTH);

  constructor(memory: WebAssembly.Memory, numbers: Float64Array, at: number, { key, zones }: Identity) {
    const place = at + RECORD_LENGTH;
    super(memory, numbers, key, numbers[place + TilePlace.level], zones, numbers[place + TilePlace.colorVersion], at);
    this.radius = numbers[place + TilePlace.radius];
    const offset = place + TilePlace.offsetX;
    this.offset = [numbers[offset], numbers[offset + 1], numbers[offset + 2]];
    for (let i = 0; i < TileUniforms.LENGTH; i++) this.uniforms[i] = numbers[at + UNIFORMS_AT + i];
  }
}

/** Makes the frames of one view from the numbers that the module gives. */
export class FrameReader {
  /** A key is a tile's number, and then this. */
  readonly #suffix = `:${++views}`;
  /** Of the tiles that have been in a frame, and are not yet released. */
  readonly #known = new Map<number, Identity>();

  constructor(
    private readonly view: NativeView,
    private readonly store: Store,
    private readonly memory: WebAssembly.Memory,
  ) {}

  read(numbers: Float64Array): Frame {
    const count = numbers[FrameHead.tiles];
    const tiles: FrameTile[] = [];
    let at: number = FrameHead.LENGTH;
    for (; tiles.length < count + numbers[FrameHead.highlights]; at += TILE_LENGTH) {
      const id = numbers[at + RECORD_LENGTH + TilePlace.key];
      const isOfStandIns = (numbers[at + UNIFORMS_AT + TileUniforms.traits] & STAND_INS) !== 0;
      const identity =
        this.#known.get(id) ??
        this.#learn(id, tiles.length < count ? this.view.rangesOf(tiles.length) : [], isOfStandIns);
      tiles.push(new PlacedTile(this.memory, numbers, at, identity));
    }
    const released = [];
    for (; at < numbers.length; at++) {
      this.#known.delete(numbers[at]);
      released.push(numbers[at] + this.#suffix);
    }
    return { highlights: tiles.splice(count), tiles, released, settled: numbers[FrameHead.isSettled] === 1 };
  }

  /** A tile may have thousands of zones, and few renderers ask for their ids. */
  #learn(id: number, ranges: ArrayLike<number>, isOfStandIns: boolean): Identity {
    const stride = isOfStandIns ? 1 : 2;
    let zones: Tile['zones'] | undefined;
    const zoneAt = (_: unknown, i: number) => ({
      id: this.store.findHandle(ranges[stride * i])?.id ?? '',
      count: isOfStandIns ? 1 : ranges[2 * i + 1],
    });
    const identity = {
      key: id + this.#suffix,
      zones: () => (zones ??= Array.from({ length: ranges.length / stride }, zoneAt)),
    };
    this.#known.set(id, identity);
    return identity;
  }
}
