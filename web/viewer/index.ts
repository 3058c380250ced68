export { GridRenderer, type GridRendererOptions, type HostCamera } from './grid-renderer.js';
export { GridViewer } from './grid-viewer.js';
export type { GridViewerOptions, Pose } from './options.js';
