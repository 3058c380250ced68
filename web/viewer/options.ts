import type { Position } from '../api/cells.js';
import type { Appearance, ViewOptions } from '../api/view.js';
import { checkOptions, checkPosition } from '../check.js';
import { type Rgba, toRgba } from '../color.js';
import { GridError, shown } from '../error.js';

export interface GridViewerOptions extends ViewOptions, Appearance {
  /** The ellipsoid with the 2D lattice on it, and the horizon. Default true. */
  globe?: boolean;
  /** Shows north, and turns to it when clicked. Default true. */
  compass?: boolean;
  /** A CSS colour for the sky. Default: nearly black. */
  background?: string;
  /** Multisamples the meshes of LOD groups. Default true. */
  antialias?: boolean;
  /** Mouse, touch and keyboard. Default true. */
  controls?: boolean;
  /** Called after each frame whose camera differs from that of the one before. */
  onCameraChange?: (pose: Required<Pose>) => void;
}

/** Where the camera is, and how it is turned. The vertical field of view is 45°. */
export interface Pose {
  position: Position;
  /** Degrees clockwise from north. Default 0. */
  heading?: number;
  /** Degrees above the horizontal, from -90 to 90. Default -90: straight down. */
  pitch?: number;
  /** The metres that the canvas's height spans in an orthographic view. Default 0: perspective. */
  orthographicHeight?: number;
}

/** As `BackdropLook` in src/render/backdrop.h. */
export interface BackdropLook {
  globe: boolean;
  compass: boolean;
  antialias: boolean;
  background: Rgba;
}

/** @internal */
export const VIEWER_OPTIONS = ['globe', 'compass', 'background', 'antialias', 'controls', 'onCameraChange'];

/** @internal */
export function backdropLookOf(options: GridViewerOptions): BackdropLook {
  const isOn = (name: keyof GridViewerOptions) => Boolean(options[name] ?? true);
  const background = toRgba(options.background ?? '#070b14');
  return { globe: isOn('globe'), compass: isOn('compass'), antialias: isOn('antialias'), background };
}

/** @internal */
export function checkedPose(pose: Pose): Required<Pose> {
  checkOptions(pose, ['position', 'heading', 'pitch', 'orthographicHeight'], 'The camera');
  checkPosition(pose.position);
  const within = (name: string, value: number, most: number, least = -most): number => {
    if (typeof value === 'number' && value >= least && value <= most) return value;
    throw new GridError(
      'invalid-camera',
      `The camera's ${name} is ${shown(value)}, and must be from ${least} to ${most}.`,
    );
  };
  const { position, heading = 0, pitch = -90, orthographicHeight = 0 } = pose;
  return {
    position: [
      within('longitude', position[0], 360),
      within('latitude', position[1], 90),
      within('height', position[2] ?? 0, 1e8, -1e6),
    ],
    heading: within('heading', heading, 1e9),
    pitch: within('pitch', pitch, 90),
    orthographicHeight: within('orthographicHeight', orthographicHeight, 1e9, 0),
  };
}
