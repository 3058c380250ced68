export type { Pose } from './options.js';
