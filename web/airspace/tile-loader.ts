// Fetches the tiles of a terrain, for a model of the ground.

import { messageOf } from '../error.js';

export interface TileAddress {
  z: number;
  x: number;
  y: number;
}

const AT_ONCE = 6;
/** Milliseconds before each further try. */
const WAITS = [250, 1000];

export const nameOf = ({ z, x, y }: TileAddress): string => `${z}/${x}/${y}`;

/** Asks for each tile once, a few at a time, and again if that fails. */
export class TileLoader<Tile> {
  /** The last used comes last. */
  readonly #tiles = new Map<string, Promise<Tile>>();
  readonly #queue: (() => void)[] = [];
  #running = 0;

  /** It keeps `capacity` tiles. */
  constructor(
    private readonly load: (address: TileAddress) => Promise<Tile>,
    private readonly capacity: number,
  ) {}

  /** A failure names the tile, and is not kept. */
  get(address: TileAddress, retries = true): Promise<Tile> {
    const name = nameOf(address);
    const tile =
      this.#tiles.get(name) ??
      this.#inTurn(address, retries ? WAITS : []).catch((cause) => {
        this.#tiles.delete(name);
        throw new Error(`Tile ${name} did not load: ${messageOf(cause)}`, { cause });
      });
    this.#tiles.delete(name);
    this.#tiles.set(name, tile);
    if (this.#tiles.size > this.capacity) this.#tiles.delete(this.#tiles.keys().next().value!);
    return tile;
  }

  async #inTurn(address: TileAddress, waits: number[]): Promise<Tile> {
    if (++this.#running > AT_ONCE) await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      for (const wait of waits) {
        try {
          return await this.load(address);
        } catch {
          await new Promise((resolve) => setTimeout(resolve, wait));
        }
      }
      return await this.load(address);
    } finally {
      this.#running--;
      this.#queue.shift()?.();
    }
  }
}

/** Calls `visit` for each tile with the indexes of its points, a few tiles at a time. It stops at the first failure. */
export async function forEachTile(
  lonLat: Float64Array,
  addressOf: (lon: number, lat: number) => TileAddress,
  visit: (address: TileAddress, points: number[]) => Promise<void>,
): Promise<void> {
  const groups = new Map<string, [TileAddress, number[]]>();
  for (let i = 0; i < lonLat.length / 2; i++) {
    const address = addressOf(lonLat[2 * i], lonLat[2 * i + 1]);
    const name = nameOf(address);
    if (!groups.get(name)?.[1].push(i)) groups.set(name, [address, [i]]);
  }
  const waiting = groups.values();
  const work = async () => {
    for (const group of waiting) await visit(...group);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => groups.clear());
}
