// What src/bindings/renderer/renderer.cpp gives JavaScript.

import type { Position, Vec3 } from '../api/cells.js';
import type { LodLevel } from '../api/lod.js';
import type { Camera, FrameTile } from '../api/view.js';
import type { Handle } from '../runtime/native.js';
import type { Look } from '../view/appearance.js';
import type { BackdropLook, Pose } from './options.js';

/** CSS pixels from the canvas's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

/** 16 numbers, column-major. */
export type Matrix = ArrayLike<number>;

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

/** See src/geo/projection.h. */
export interface Projection extends Handle {
  camera(): Camera;
  lineOfSight(pixel: Pixel, depth: number): Vec3[];
}

export interface MapProjection extends Projection {
  depthOf(onMap: Position): number;
}

/** See src/geo/map_projection.h. */
export interface WebMap {
  toClip: Matrix;
  fromPlane: Matrix;
  fromSphere: Matrix;
  globeness: number;
  far: number;
  size: Pixel;
  centre: Position;
  exaggeration: number;
  hasWorldCopies: boolean;
}

export interface Renderer extends Handle {
  release(key: number): void;
  update(projection: Projection, tiles: FrameTile[], states: Float64Array, levels: LodLevel[]): void;
  draw(projection: Projection, look: Look): number;
}

export interface Backdrop extends Handle {
  begin(projection: Projection, pixels: Pixel, look: BackdropLook): void;
  end(projection: Projection): void;
}

export interface RenderModule {
  makeCurrent(context: WebGL2RenderingContext): void;
  projectCamera(camera: Camera): Projection;
  projectWorld(
    view: Matrix,
    projection: Matrix,
    origin: Position | undefined,
    size: Pixel,
    logarithmicFar: number,
  ): Projection;
  projectMap(map: WebMap): MapProjection;
  Navigator: new () => Navigator;
  Renderer: new (cube: object) => Renderer;
  Backdrop: new () => Backdrop;
}
