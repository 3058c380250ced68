import { forEachTile, type TileAddress } from '../airspace/tile-loader.js';
import type { Ground } from '../api/ground.js';
import { checkOptions } from '../check.js';
import { badValue, GridError, shown } from '../error.js';
import { nextTask } from '../runtime/pacer.js';
import type { CesiumOption } from './internals.js';
import { COARSEST_LEVEL, type TerrainProvider, TerrainTiles } from './terrain-tiles.js';

const EQUATOR = 40_075_017;
const RADIANS_PER_DEGREE = Math.PI / 180;
const SLICE_MS = 4;
const OFF_THE_MAP = { x: -1, y: -1 };

export interface TerrainOptions extends CesiumOption, Pick<Ground, 'spacing' | 'seaBed'> {
  /** What the terrain's heights are measured from. Default `'ellipsoid'`, as Cesium takes them. */
  reference?: 'ellipsoid' | 'msl';
  /** The one level of tiles to sample. Default: that which suits the spacing, or the finest that there is. */
  level?: number;
}

interface CesiumEvent {
  addEventListener(listener: (value: never) => void): () => void;
}

/** What a provider, a `Terrain`, a scene, a globe, a viewer or a promise may have. */
interface Source extends Partial<TerrainProvider> {
  then?: unknown;
  readyPromise?: Promise<unknown>;
  provider?: Source;
  readyEvent?: CesiumEvent;
  errorEvent?: CesiumEvent;
  scene?: Source;
  terrainProvider?: Source;
  terrainProviderChanged?: CesiumEvent;
}

function next(event: CesiumEvent, failure?: CesiumEvent): Promise<unknown> {
  let ends: ((() => void) | undefined)[];
  return new Promise(
    (resolve, reject) => (ends = [event.addEventListener(resolve), failure?.addEventListener(reject)]),
  ).finally(() => ends.forEach((end) => end?.()));
}

/** A scene's provider is read only when that is first needed. */
function providerOf(source: Source | undefined): () => Promise<TerrainProvider> {
  if (source?.requestTileGeometry) return async () => (await source.readyPromise, source as TerrainProvider);
  const scene = source?.scene ?? source;
  if (scene?.terrainProviderChanged) {
    return async () => {
      while (!scene.terrainProvider) await next(scene.terrainProviderChanged!);
      return providerOf(scene.terrainProvider)();
    };
  }
  if (!source?.then && !source?.readyEvent) {
    const cure = source === undefined ? ' A viewer has none until its terrain is ready: pass viewer.scene.' : '';
    throw new GridError('invalid-option', `${shown(source)} is not a terrain provider.${cure}`);
  }
  const coming = Promise.resolve(
    source.readyEvent ? (source.provider ?? next(source.readyEvent, source.errorEvent)) : source,
  );
  // Whoever first needs the ground hears of a failure.
  coming.catch(() => {});
  return async () => providerOf((await coming) as Source)();
}

/** The first level whose heights are no further apart than `spacing`, give or take a tenth. */
function levelFor(provider: TerrainProvider, spacing: number): number {
  const tileWidth = EQUATOR / provider.tilingScheme.getNumberOfXTilesAtLevel(0);
  // Cesium takes a quarter of the distance between a tile's heights as its error.
  const apart = Math.min(4 * (provider.getLevelMaximumGeometricError?.(0) ?? 0) || tileWidth / 64, tileWidth / 32);
  return Math.max(Math.ceil(Math.log2(apart / spacing / 1.1)), COARSEST_LEVEL);
}

/** The `ground` of an airspace, from a Cesium terrain provider, a promise of one, a `Terrain`, or the scene. */
export function groundFromTerrain(terrain: object, options: TerrainOptions = {}): Ground {
  checkOptions(options, ['cesium', 'reference', 'spacing', 'seaBed', 'level']);
  const { reference = 'ellipsoid', spacing = 30, seaBed, level: ownLevel } = options;
  if (ownLevel !== undefined && !(Number.isInteger(ownLevel) && ownLevel >= 0 && ownLevel < 25)) {
    throw badValue('level', ownLevel, 'a whole number from 0 to 24');
  }
  const open = providerOf(terrain);
  let opened: Promise<[TerrainProvider, TerrainTiles]> | undefined;
  // Tiles take turns, since to find a height in a mesh takes Cesium a search through all its triangles.
  let turn: Promise<unknown> = Promise.resolve();
  let spent = 0;

  const heightsAt = async (lonLat: Float64Array, apart: number): Promise<Float64Array> => {
    const [provider, tiles] = await (opened ??= open().then((each) => [each, new TerrainTiles(each)]));
    const level =
      apart === spacing && ownLevel !== undefined
        ? ownLevel
        : Math.min(levelFor(provider, apart), ownLevel ?? Infinity);
    const heights = new Float64Array(lonLat.length / 2).fill(NaN);
    const addressOf = (lon: number, lat: number): TileAddress => {
      const place = { longitude: lon * RADIANS_PER_DEGREE, latitude: lat * RADIANS_PER_DEGREE };
      const { x, y } = provider.tilingScheme.positionToTileXY(place, level) ?? OFF_THE_MAP;
      return { z: level, x, y };
    };
    await forEachTile(lonLat, addressOf, async (address, points) => {
      if (address.x === OFF_THE_MAP.x) return;
      const tile = await (level === ownLevel ? tiles.loader.get(address) : tiles.best(address));
      const fill = async () => {
        for (let first = 0; first < points.length; first += 64) {
          const start = performance.now();
          for (const i of points.slice(first, first + 64)) {
            heights[i] = tile(lonLat[2 * i] * RADIANS_PER_DEGREE, lonLat[2 * i + 1] * RADIANS_PER_DEGREE) ?? NaN;
          }
          if ((spent += performance.now() - start) > SLICE_MS) {
            spent = 0;
            await nextTask();
          }
        }
      };
      await (turn = turn.then(fill, fill));
    });
    return heights;
  };
  return { height: (lonLat) => heightsAt(lonLat, spacing), coarseHeight: heightsAt, reference, spacing, seaBed };
}
