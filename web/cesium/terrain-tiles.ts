// Finds the tile of a terrain provider that holds the real ground at a place.
//
// Providers do not say reliably which tiles they have. Tianditu's lists only those that it has drawn, makes up flat ones
// at its coarsest levels, and refuses its finest. So what a provider says is tried out before it is believed.

import { nameOf, type TileAddress, TileLoader } from '../airspace/tile-loader.js';

/** Coarser tiles, whose heights are 5 km apart or more, only stand in for the ground. */
export const COARSEST_LEVEL = 7;
/** About 35 MB. */
const TILES_KEPT = 2048;
const THROTTLE_WAITS = 20;

interface Rectangle {
  west: number;
  south: number;
  east: number;
  north: number;
}

interface TerrainData {
  interpolateHeight(rectangle: Rectangle, longitude: number, latitude: number): number | undefined;
  createMesh(options: object): Promise<unknown> | undefined;
}

export interface TerrainProvider {
  tilingScheme: {
    getNumberOfXTilesAtLevel(level: number): number;
    positionToTileXY(
      position: { longitude: number; latitude: number },
      level: number,
    ): { x: number; y: number } | undefined;
    tileXYToRectangle(x: number, y: number, level: number): Rectangle;
  };
  requestTileGeometry(x: number, y: number, level: number): Promise<TerrainData | undefined> | undefined;
  getLevelMaximumGeometricError?(level: number): number;
  getTileDataAvailable?(x: number, y: number, level: number): boolean | undefined;
  loadTileDataAvailability?(x: number, y: number, level: number): Promise<void> | undefined;
}

/** Gives the height at a place in radians. */
export type TerrainTile = (longitude: number, latitude: number) => number | undefined;

function ancestorOf({ z, x, y }: TileAddress, level: number): TileAddress {
  return { z: level, x: x >> (z - level), y: y >> (z - level) };
}

async function load(provider: TerrainProvider, { z: level, x, y }: TileAddress): Promise<TerrainTile> {
  let request;
  for (let waits = 0; !(request = provider.requestTileGeometry(x, y, level)) && waits < THROTTLE_WAITS; waits++) {
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  const data = await request;
  if (!data) throw new Error('The provider gave nothing.');
  const { tilingScheme } = provider;
  const rectangle = tilingScheme.tileXYToRectangle(x, y, level);
  // Some formats have no heights until they are decoded.
  if (data.interpolateHeight(rectangle, rectangle.west, rectangle.south) === undefined) {
    await data.createMesh({ tilingScheme, x, y, level, throttle: false });
  }
  return (longitude, latitude) => data.interpolateHeight(rectangle, longitude, latitude);
}

export class TerrainTiles {
  readonly loader: TileLoader<TerrainTile>;
  /** For each level: whether the provider was right to say that some tile of it was missing. */
  readonly #verdicts = new Map<number, Promise<boolean>>();
  /** For each region and level that is wanted there: the finest that is served. */
  readonly #served = new Map<string, Promise<number>>();
  #isBelieved = true;

  constructor(private readonly provider: TerrainProvider) {
    this.loader = new TileLoader((address) => load(provider, address), TILES_KEPT);
  }

  /** That tile, or else the finest over it, where the terrain has none so fine. */
  async best(wanted: TileAddress): Promise<TerrainTile> {
    const level = (await this.#listedLevel(wanted)) ?? (await this.#servedLevel(wanted));
    return this.loader.get(ancestorOf(wanted, level));
  }

  #isListed({ z: level, x, y }: TileAddress): boolean | undefined {
    return this.provider.getTileDataAvailable?.(x, y, level);
  }

  #succeeds(address: TileAddress, retries = true): Promise<boolean> {
    return this.loader.get(address, retries).then(
      () => true,
      () => false,
    );
  }

  /** The level at which the provider's list ends above the tile, if it does and can be believed. */
  async #listedLevel(wanted: TileAddress): Promise<number | undefined> {
    for (let opened = -1; this.#isBelieved;) {
      let level = wanted.z;
      while (level >= 0 && !this.#isListed(ancestorOf(wanted, level))) level--;
      if (level < 0 || level === wanted.z) break;
      const next = ancestorOf(wanted, level + 1);
      if (this.#isListed(next) === false) {
        if (!this.#verdicts.has(level))
          this.#verdicts.set(
            level,
            this.#succeeds(next).then((isThere) => !isThere),
          );
        // A list that ends among the stand-ins is not worth believing.
        if (await this.#verdicts.get(level)) return level < COARSEST_LEVEL ? undefined : level;
        this.#isBelieved = false;
      }
      if (level === opened || !this.#isBelieved) break;
      // A tile may bring the list of those beneath it.
      await this.#succeeds(ancestorOf(wanted, (opened = level)));
      await this.provider.loadTileDataAvailability?.(next.x, next.y, next.z);
    }
    return undefined;
  }

  #servedLevel(wanted: TileAddress): Promise<number> {
    const region = `${wanted.z} ${nameOf(ancestorOf(wanted, COARSEST_LEVEL))}`;
    let level = this.#served.get(region);
    if (!level) {
      this.#served.set(region, (level = this.#probe(wanted)));
      level.catch(() => this.#served.delete(region));
    }
    return level;
  }

  /** A level is taken as not served only if its tiles keep failing while those above them come. */
  async #probe(wanted: TileAddress): Promise<number> {
    let level = wanted.z;
    while (!(await this.#succeeds(ancestorOf(wanted, level), false))) {
      if (--level < COARSEST_LEVEL) return this.loader.get(wanted).then(() => wanted.z);
    }
    for (; level < wanted.z; level++) {
      const { z, x, y } = ancestorOf(wanted, level + 1);
      const isServed =
        (await this.#succeeds({ z, x, y })) ||
        (await this.#succeeds({ z, x: x ^ 1, y: y ^ 1 }, false)) ||
        (await this.#succeeds({ z, x: x ^ 8, y }, false));
      if (!isServed) break;
    }
    return level;
  }
}
