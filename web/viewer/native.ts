// What src/render/bindings.cpp gives JavaScript.

import type { Position, Vec3 } from '../api/cells.js';
import type { LodLevel } from '../api/lod.js';
import type { Camera, Frame } from '../api/view.js';
import type { Handle } from '../runtime/native.js';
import type { Pose, ViewerLook } from './options.js';

/** CSS pixels from the canvas's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

/** See src/render/navigator.h. */
export interface Navigator extends Handle {
  pose(): Required<Pose>;
  setPose(pose: Required<Pose>): void;
  resize(size: Pixel): void;
  camera(): Camera;
  rayAt(pixel: Pixel): Ray;
  frame(bounds: number[], heading: number, pitch: number): void;
  grab(pixel: Pixel, thing: Position | undefined): void;
  pan(pixel: Pixel): void;
  orbit(heading: number, pitch: number): void;
  zoom(factor: number): void;
  setOrthographic(isOrthographic: boolean): void;
}

export interface Renderer extends Handle {
  draw(camera: Camera, pixels: Pixel, frame: Frame, levels: LodLevel[], look: ViewerLook): void;
}

export interface RenderModule {
  adopt(context: WebGL2RenderingContext): void;
  Navigator: new () => Navigator;
  Renderer: new (cube: object) => Renderer;
}
