export type { Airspace } from './airspace.js';
export type * from './api/cells.js';
export type * from './api/view.js';
export type * from './api/zones.js';
export { GridError } from './error.js';
export type { Grid } from './grid.js';
export { type GridOptions, loadGrid } from './load.js';
export type { View } from './view.js';
export type { ZoneChanges } from './zones/store.js';
