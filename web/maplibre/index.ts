export { GridLayer, type GridLayerOptions } from './grid-layer.js';
export type { DemSource, TileOptions } from './source.js';
export { groundFromTiles } from './terrain.js';
