export { GridPrimitive, type GridPrimitiveOptions } from './grid-primitive.js';
export type { CesiumOption } from './internals.js';
export { LodGroupPrimitive } from './lod-group-primitive.js';
export { groundFromTerrain, type TerrainOptions } from './terrain.js';
