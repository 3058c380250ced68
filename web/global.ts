// Everything, as the global `BeidouGrid`.
export * from './cesium/index.js';
export * from './index.js';
export * from './maplibre/index.js';
export * from './viewer/index.js';
