export { GridViewer } from './grid-viewer.js';
export type { GridViewerOptions, Pose } from './options.js';
