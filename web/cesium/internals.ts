// The parts of CesiumJS that we use. Its own typings leave out the renderer, and we may not import it anyway.

import { GridError } from '../error.js';

export interface Vector {
  x: number;
  y: number;
  z: number;
}
export interface Cartographic {
  longitude: number;
  latitude: number;
  height: number;
}
export interface Destroyable {
  destroy(): void;
}
export interface Sphere {
  center: Vector;
  radius: number;
}
export interface GpuBuffer extends Destroyable {
  copyFromArrayView(view: ArrayBufferView, offsetInBytes?: number): void;
}
export interface Texture extends Destroyable {
  width: number;
  height: number;
  copyFrom(options: object): void;
}
export interface PickId extends Destroyable {
  color: { toBytes(): number[] };
}
export interface Command {
  pass?: number;
  boundingVolume?: Sphere;
  modelMatrix?: object;
  framebuffer?: object;
  shaderProgram?: Destroyable;
  instanceCount?: number;
  execute(context: Context): void;
}

export interface Context {
  webgl2: boolean;
  drawingBufferWidth: number;
  drawingBufferHeight: number;
  defaultTexture: object;
  createPickId(object: object): PickId;
  createViewportQuadCommand(fragmentShader: string, options: object): Command;
}

export interface Projection {
  ellipsoid: {
    cartographicToCartesian(position: Cartographic): Vector;
    cartesianToCartographic(position: Vector): Cartographic | undefined;
  };
  project(position: Cartographic): Vector;
  unproject(position: Vector): Cartographic;
}

export interface SceneCamera {
  positionWC: Vector;
  directionWC: Vector;
  upWC: Vector;
  frustum: { projectionMatrix: Record<number, number> };
  getPickRay(windowPosition: { x: number; y: number }): SceneRay | undefined;
  _scene: {
    globe?: {
      show: boolean;
      depthTestAgainstTerrain: boolean;
      pickWorldCoordinates(ray: SceneRay, scene: object): Vector | undefined;
    };
  };
}

export interface SceneRay {
  origin: Vector;
  direction: Vector;
}

export interface FrameState {
  context: Context;
  camera: SceneCamera;
  mode: number;
  mapProjection: Projection;
  pixelRatio: number;
  frameNumber: number;
  /** Whether this tick has drawn one. */
  newFrame: boolean;
  time: object;
  passes: { render: boolean; pick: boolean; offscreen: boolean };
  /** Its planes are left, right, bottom, top, near and far. */
  cullingVolume: { planes: (Vector & { w: number })[]; computeVisibility(volume: Sphere): number };
  verticalExaggeration?: number;
  verticalExaggerationRelativeHeight?: number;
  /** Their names before CesiumJS 1.113. */
  terrainExaggeration?: number;
  terrainExaggerationRelativeHeight?: number;
  commandList: Command[];
  /** A callback that returns true asks for another frame. */
  afterRender: (() => boolean | void)[];
}

type Class<T> = new (options: object) => T;
type Enum<Names extends string> = Record<Names, number>;

interface CesiumExports {
  Cartesian3: new (x?: number, y?: number, z?: number) => Vector;
  Cartesian4: (new (x?: number, y?: number, z?: number, w?: number) => Vector & { w: number }) & {
    unpack(array: ArrayLike<number>, start: number, result: Vector): Vector;
  };
  Color: new (red: number, green: number, blue: number, alpha: number) => object;
  BoundingSphere: new (center: Vector, radius: number) => Sphere;
  Matrix4: { fromTranslation(translation: Vector): object };
  JulianDate: { toDate(time: object): Date };
  WebMercatorProjection: new () => Projection;

  Buffer: Record<'createVertexBuffer' | 'createIndexBuffer', (options: object) => GpuBuffer>;
  VertexArray: Class<Destroyable>;
  Texture: Class<Texture>;
  PixelDatatype: Enum<'FLOAT' | 'UNSIGNED_BYTE'>;
  Renderbuffer: Class<Destroyable>;
  Framebuffer: Class<Destroyable>;
  DrawCommand: Class<Command>;
  ClearCommand: Class<Command>;
  ShaderSource: Class<object>;
  ShaderProgram: { fromCache(options: object): Destroyable };
  RenderState: { fromCache(options: object): object };
  Sampler: { NEAREST: object };
  BlendingState: { ALPHA_BLEND: object };
  BufferUsage: Enum<'STATIC_DRAW' | 'DYNAMIC_DRAW'>;
  IndexDatatype: Enum<'UNSIGNED_SHORT' | 'UNSIGNED_INT'>;
  Intersect: Enum<'OUTSIDE'>;
  Pass: Enum<'COMPUTE' | 'OPAQUE' | 'TRANSLUCENT'>;
  PrimitiveType: Enum<'TRIANGLES' | 'LINES'>;
  RenderbufferFormat: Enum<'DEPTH_STENCIL'>;
  SceneMode: Enum<'MORPHING' | 'SCENE2D' | 'SCENE3D'>;
}

const NEEDED = [
  'Cartesian3',
  'Cartesian4',
  'Color',
  'BoundingSphere',
  'Matrix4',
  'JulianDate',
  'WebMercatorProjection',
  'Buffer',
  'VertexArray',
  'Texture',
  'Renderbuffer',
  'Framebuffer',
  'DrawCommand',
  'ClearCommand',
  'ShaderSource',
  'ShaderProgram',
  'RenderState',
  'Sampler',
  'BlendingState',
  'BufferUsage',
  'PixelDatatype',
  'IndexDatatype',
  'Intersect',
  'Pass',
  'PrimitiveType',
  'RenderbufferFormat',
  'SceneMode',
] as const;

/** Only what `findCesium` has checked for. */
export type Cesium = Pick<CesiumExports, (typeof NEEDED)[number]> & { VERSION?: string };

export interface CesiumOption {
  /** The CesiumJS namespace. We never import it, so a page never gets a second copy. Default: the global `Cesium`. */
  cesium?: object;
}

const OLDEST_MINOR = 104;

export function findCesium(options: CesiumOption | undefined): Cesium {
  const cesium = (options?.cesium ?? (globalThis as { Cesium?: object }).Cesium) as Partial<Cesium> | undefined;
  if (!cesium) {
    const cure = "Pass { cesium: Cesium }, from `import * as Cesium from 'cesium'`, or load its script first.";
    throw new GridError('missing-cesium', `CesiumJS was not found. ${cure}`);
  }
  const [major, minor] = cesium.VERSION?.split('.').map(Number) ?? [];
  if (major === 1 && minor < OLDEST_MINOR) {
    throw new GridError(
      'old-cesium',
      `This is CesiumJS ${cesium.VERSION}. Version 1.${OLDEST_MINOR} or later is needed.`,
    );
  }
  const missing = NEEDED.filter((name) => !cesium[name]);
  if (missing.length > 0) {
    const cure = "Pass all of `import * as Cesium from 'cesium'`: its scoped packages each have only a part.";
    throw new GridError('missing-cesium', `The CesiumJS that was given lacks ${missing.join(', ')}. ${cure}`);
  }
  return cesium as Cesium;
}
