import { forEachTile, nameOf, type TileAddress, TileLoader } from '../airspace/tile-loader.js';
import { DemTile, type Encoding } from './dem-tile.js';
import type { DemSource, TileOptions } from './source.js';

type Request = NonNullable<TileOptions['fetch']>;

const EQUATOR = 40_075_017;
/** Tiles of up to 1 MB. The ground keeps its samples, so a tile is needed only until those around it have been taken. */
const KEPT = 64;

function encodingOf(source: DemSource): Encoding {
  const { encoding, redFactor = 1, greenFactor = 1, blueFactor = 1, baseShift = 0 } = source;
  if (encoding === 'custom') return [redFactor, greenFactor, blueFactor, baseShift];
  return encoding === 'terrarium' ? [256, 1, 1 / 256, 32_768] : [6553.6, 25.6, 0.1, 10_000];
}

/** In tiles, from the world's north-west corner. The poles, which have none, are taken to the edge. */
function toTiles(lon: number, lat: number, z: number): [x: number, y: number] {
  const [x, y] = [lon / 360 + 0.5, 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI)];
  return [(x - Math.floor(x)) * 2 ** z, Math.max(0, Math.min(y, 1 - 1e-12)) * 2 ** z];
}

/** Elevations above sea level, from a source's tiles. */
export class DemModel {
  readonly #loader = new TileLoader((address) => this.#load(address), KEPT);

  private constructor(
    private readonly source: DemSource,
    private readonly request: Request,
  ) {}

  static async open(source: DemSource, request: Request): Promise<DemModel> {
    if (source.tiles) return new DemModel(source, request);
    const response = await request(source.url!);
    if (!response.ok) throw new Error(`The source's url gave the status ${response.status}.`);
    const described = (await response.json()) as DemSource;
    if (!described?.tiles?.length) throw new Error("The source's url gave no TileJSON with tiles.");
    return new DemModel({ ...described, ...source, tiles: described.tiles }, request);
  }

  /** From the coarsest tiles whose pixels are no wider than `spacing` metres. */
  async elevationsAt(lonLat: Float64Array, spacing: number): Promise<Float64Array> {
    const { minzoom = 0, maxzoom = 22, tileSize = 512 } = this.source;
    const addressOf = (lon: number, lat: number): TileAddress => {
      const fine = Math.ceil(Math.log2((EQUATOR * Math.cos((lat * Math.PI) / 180)) / tileSize / spacing));
      const z = Math.max(minzoom, Math.min(fine, maxzoom));
      const [x, y] = toTiles(lon, lat, z);
      return { z, x: Math.floor(x), y: Math.floor(y) };
    };
    const elevations = new Float64Array(lonLat.length / 2);
    await forEachTile(lonLat, addressOf, async (wanted, points) => {
      const [address, tile] = await this.#finest(wanted);
      for (const i of points) {
        const [x, y] = toTiles(lonLat[2 * i], lonLat[2 * i + 1], address.z);
        elevations[i] = tile?.elevationAt(x - address.x, y - address.y) ?? NaN;
        // Servers leave out the open sea. On land, a coarser tile could miss a hill.
        if (address === wanted ? tile : elevations[i] <= 0) continue;
        throw new Error(`The server has no tile ${nameOf(wanted)}. Check the source's tiles, and give its maxzoom.`);
      }
    });
    return elevations;
  }

  /** The tile itself or, if the server has none, the first above it. */
  async #finest(address: TileAddress): Promise<[TileAddress, DemTile | undefined]> {
    const tile = await this.#loader.get(address);
    const { z, x, y } = address;
    return tile || z <= (this.source.minzoom ?? 0) ? [address, tile] : this.#finest({ z: z - 1, x: x >> 1, y: y >> 1 });
  }

  async #load({ z, x, y }: TileAddress): Promise<DemTile | undefined> {
    const { source, request } = this;
    const fields: Record<string, number> = { z, x, y: source.scheme === 'tms' ? 2 ** z - 1 - y : y };
    const template = source.tiles![(x + y) % source.tiles!.length].replace('{ratio}', '');
    const response = await request(template.replace(/\{([xyz])\}/g, (_, name: string) => String(fields[name])));
    if (response.status === 404 || response.status === 204) return undefined;
    if (!response.ok) throw new Error(`The server gave the status ${response.status}.`);
    return DemTile.decode(await response.blob(), encodingOf(source));
  }
}
