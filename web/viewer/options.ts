import type { Position } from '../api/cells.js';

/** Where the camera is, and how it is turned. */
export interface Pose {
  position: Position;
}
