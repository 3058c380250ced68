// Between Cesium's world, which in 2D and Columbus view is a flat map with the axes height, x and y, and the Earth.

import type { Vec3 } from '../api/cells.js';
import type { Camera } from '../api/view.js';
import type { Cartographic, Cesium, FrameState, Projection, Sphere, Vector } from './internals.js';

const EQUATORIAL_RADIUS = 6378137;
const ECCENTRICITY_SQUARED = 6.69437999014e-3;

/** Beyond this many metres, a map differs too much from the Earth for an Earth-fixed frustum to stand for its view. */
const WIDEST_CULLED_MAP = 1e6;

export const toArray = ({ x, y, z }: Vector): Vec3 => [x, y, z];

export function exaggerationOf(frameState: FrameState): { scale: number; relativeHeight: number } {
  return {
    scale: frameState.verticalExaggeration ?? frameState.terrainExaggeration ?? 1,
    relativeHeight: frameState.verticalExaggerationRelativeHeight ?? frameState.terrainExaggerationRelativeHeight ?? 0,
  };
}

/** Where a tile stands in Cesium's world, with the uniforms of shaders/cesium/prelude.vert.glsl. */
export interface Placement {
  bounds: Sphere;
  modelMatrix?: object;
  bearings: object;
  map: object;
}

export class Space {
  readonly sceneMode: number;
  readonly isFlat: boolean;
  readonly isFromAbove: boolean;
  readonly #projection: Projection;

  constructor(
    private readonly cesium: Cesium,
    { mode, mapProjection }: FrameState,
  ) {
    this.sceneMode = mode;
    this.isFlat = mode !== cesium.SceneMode.SCENE3D;
    this.isFromAbove = mode === cesium.SceneMode.SCENE2D;
    this.#projection = mapProjection;
  }

  /** The scene's camera, or on a flat map an Earth-fixed one that needs the same tiles. */
  cameraOf({ camera, context, pixelRatio }: FrameState): Camera {
    // Read from the matrix, so that any kind of frustum will do. One that is off centre is widened to be centred.
    const matrix = camera.frustum.projectionMatrix;
    const isPerspective = matrix[11] !== 0;
    const half = (scale: number, shift: number) =>
      (1 + Math.abs(matrix[isPerspective ? shift : shift + 4])) / matrix[scale];
    const [halfWidth, halfHeight] = [half(0, 8), half(5, 9)];
    const height = context.drawingBufferHeight / pixelRatio;
    const lens = {
      width: (height * halfWidth) / halfHeight,
      height,
      ...(isPerspective ? { fovY: 2 * Math.atan(halfHeight) } : { orthographicHeight: 2 * halfHeight }),
    };
    const { positionWC: position, directionWC: direction, upWC: up } = camera;
    if (!this.isFlat) return { position: toArray(position), direction: toArray(direction), up: toArray(up), ...lens };

    // A map only stretches the Earth, so seen from above, a wide enough square holds all that is in view. Seen at a
    // slant, it has no horizon, and nothing is culled.
    const extent = 2 * Math.hypot(halfWidth, halfHeight);
    const place = this.#unproject(this.isFromAbove ? { ...position, x: 0 } : position);
    const [, north, zenith] = axesAt(place);
    const overhead = { direction: zenith.map((value) => -value) as unknown as Vec3, up: north };
    if (!this.isFromAbove) return { position: this.#toEarthFixed(place), ...overhead, ...lens, cull: false };
    const isUpright = up.z > 0.999;
    return {
      position: this.#toEarthFixed({ ...place, height: extent + 3e4 }),
      ...overhead,
      ...lens,
      // On the Earth, the top and the bottom of the picture are curved.
      orthographicHeight: 2.1 * halfHeight,
      cull: isUpright && extent < WIDEST_CULLED_MAP,
    };
  }

  /** A point of Cesium's world, on the Earth. */
  earthFixed(point: Vector): Vec3 {
    return this.isFlat ? this.#toEarthFixed(this.#unproject(point)) : toArray(point);
  }

  /** On a flat map, a tile at 180° stands at both of its edges. */
  place(origin: Vec3, radius: number): Placement[] {
    const { Cartesian3, Cartesian4, BoundingSphere, Matrix4, WebMercatorProjection } = this.cesium;
    const centre = new Cartesian3(...origin);
    const place = this.isFlat ? this.#projection.ellipsoid.cartesianToCartographic(centre) : undefined;
    if (!place)
      return [{ bounds: new BoundingSphere(centre, radius), bearings: new Cartesian4(), map: new Cartesian4() }];

    const { longitude, latitude, height } = place;
    const { x, y } = this.#projection.project(place);
    const meridian =
      (EQUATORIAL_RADIUS * (1 - ECCENTRICITY_SQUARED)) / (1 - ECCENTRICITY_SQUARED * Math.sin(latitude) ** 2) ** 1.5;
    const stretch = 1.01 / Math.cos(Math.min(Math.abs(latitude) + radius / EQUATORIAL_RADIUS, 1.54));
    const projection = this.#projection instanceof WebMercatorProjection ? 2 : 1;
    const halfMap = Math.PI * EQUATORIAL_RADIUS;
    const eastings = x !== 0 && Math.abs(x) + radius * stretch > halfMap ? [x, x - 2 * Math.sign(x) * halfMap] : [x];
    return eastings.map((easting) => {
      const onMap = new Cartesian3(this.isFromAbove ? 1 : height, easting, y);
      return {
        bounds: new BoundingSphere(onMap, radius * stretch),
        modelMatrix: Matrix4.fromTranslation(onMap),
        bearings: new Cartesian4(Math.cos(longitude), Math.sin(longitude), Math.cos(latitude), Math.sin(latitude)),
        map: new Cartesian4(Math.hypot(centre.x, centre.y), meridian + height, this.isFromAbove ? 0 : 1, projection),
      };
    });
  }

  #unproject({ x: height, y: x, z: y }: Vector): Cartographic {
    const place = this.#projection.unproject(new this.cesium.Cartesian3(x, y, height));
    place.latitude = Math.max(-1.57, Math.min(place.latitude, 1.57));
    return place;
  }

  #toEarthFixed(place: Cartographic): Vec3 {
    return toArray(this.#projection.ellipsoid.cartographicToCartesian(place));
  }
}

/** East, north and up. */
function axesAt({ longitude, latitude }: Cartographic): [Vec3, Vec3, Vec3] {
  const [cosLon, sinLon, cosLat, sinLat] = [longitude, latitude].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  return [
    [-sinLon, cosLon, 0],
    [-sinLat * cosLon, -sinLat * sinLon, cosLat],
    [cosLat * cosLon, cosLat * sinLon, sinLat],
  ];
}
