import type { Ground } from '../api/ground.js';
import { GridError, shown } from '../error.js';
import { type Cartographic, type CesiumOption, findCesium } from './internals.js';

interface TerrainProvider {
  availability?: object;
  tilingScheme: object;
}

export interface TerrainOptions extends CesiumOption {
  /** What the terrain's heights are measured from. Default `'ellipsoid'`, as Cesium takes them. */
  reference?: 'ellipsoid' | 'msl';
  /** Metres between samples. Default 30. */
  spacing?: number;
  /** The level of tiles to sample. Default: the most detailed, or 14 if the provider does not say which it has. */
  level?: number;
}

/** The `ground` of an airspace, from any Cesium terrain provider, or a promise of one. */
export function groundFromTerrain(terrainProvider: object, options: TerrainOptions = {}): Ground {
  const cesium = findCesium(options);
  const { reference = 'ellipsoid', spacing, level } = options;
  if (!(terrainProvider instanceof Promise) && !(terrainProvider as Partial<TerrainProvider>)?.tilingScheme) {
    throw new GridError('invalid-option', `${shown(terrainProvider)} is not a terrain provider.`);
  }

  const height = async (lonLat: Float64Array): Promise<number[]> => {
    const provider = await (terrainProvider as TerrainProvider | Promise<TerrainProvider>);
    // A tile that fails leaves its heights undefined, and the airspace then names the place.
    const places = Array.from({ length: lonLat.length / 2 }, (_, i): Cartographic => {
      return Object.assign(cesium.Cartographic.fromDegrees(lonLat[2 * i], lonLat[2 * i + 1]), { height: NaN });
    });
    await (level === undefined && provider.availability
      ? cesium.sampleTerrainMostDetailed(provider, places)
      : cesium.sampleTerrain(provider, level ?? 14, places));
    return places.map((place) => place.height);
  };
  return { height, reference, spacing };
}
