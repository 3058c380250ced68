// The parts of MapLibre GL JS that we use. The package never imports it.

import { GridError, shown } from '../error.js';
import type { Matrix, WebMap } from '../viewer/native.js';

interface LngLat {
  lng: number;
  lat: number;
}

export interface MapLibreMap {
  style?: { projection?: { transitionState?: number } };
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
  addLayer(layer: object, beforeId?: string): void;
  moveLayer(id: string, beforeId?: string): void;
  removeLayer(id: string): void;
  getLayer(id: string): object | undefined;
  getLayersOrder(): string[];
  getCanvas(): HTMLCanvasElement;
  getCenter(): LngLat;
  getZoom(): number;
  getProjection(): { type?: unknown } | undefined;
  getRenderWorldCopies(): boolean;
  getTerrain(): { exaggeration?: number } | null;
  queryTerrainElevation(place: LngLat): number | null;
  unproject(point: [number, number]): LngLat;
  isMoving(): boolean;
  triggerRepaint(): void;
}

/** What a custom layer's `render` is given. */
export interface RenderInput {
  farZ: number;
  projectionMatrix: Matrix;
  modelViewProjectionMatrix: Matrix;
  defaultProjectionData?: { fallbackMatrix: Matrix; projectionTransition: number };
}

/** 0 if the map is flat. */
export function exaggerationOf(map: MapLibreMap): number {
  const terrain = map.getTerrain();
  return terrain ? (terrain.exaggeration ?? 1) : 0;
}

/** `surface` is the height above the ellipsoid that the map's heights count from. */
export function webMapOf(map: MapLibreMap, input: RenderInput, surface: number): WebMap {
  const data = input.defaultProjectionData;
  if (!data) throw new GridError('unsupported', 'It needs MapLibre GL JS 5 or later.');
  const type = map.getProjection()?.type;
  if (typeof type === 'string' && !['mercator', 'globe', 'vertical-perspective'].includes(type)) {
    throw new GridError('unsupported', `The map's projection is ${shown(type)}, and must be Mercator or the globe.`);
  }
  const { lng, lat } = map.getCenter();
  const { width, height } = map.getCanvas().style;
  return {
    toClip: input.projectionMatrix,
    fromPlane: data.fallbackMatrix,
    // Version 5 rounds `mainMatrix` to floats on the globe, and calls any share of the globe 1.
    fromSphere: input.modelViewProjectionMatrix,
    globeness: data.projectionTransition && (map.style?.projection?.transitionState ?? data.projectionTransition),
    far: input.farZ,
    size: { x: parseFloat(width), y: parseFloat(height) },
    centre: [lng, lat, surface],
    exaggeration: exaggerationOf(map),
    hasWorldCopies: map.getRenderWorldCopies(),
  };
}
