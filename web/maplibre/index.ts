export { GridLayer, type GridLayerOptions } from './grid-layer.js';
