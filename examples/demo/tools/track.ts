import type { Position } from 'beidou-grid-wasm';
import { Cartesian3, Cartographic, EllipsoidGeodesic, Math as CesiumMath } from 'cesium';

/** Metres. A straight line this long strays 8 cm from the Earth's curve. */
const STEP = 2000;

/** A route as the map draws it. As in the package, legs are geodesics with the height linear along them. */
export class Track {
  /** For each position, the metres from the start. */
  readonly distances = [0];
  readonly #legs: { geodesic: EllipsoidGeodesic; heights: [number, number] }[];

  /** Heights are above the ellipsoid. */
  constructor(positions: readonly Position[]) {
    const places = positions.map((position) => Cartographic.fromDegrees(...position));
    this.#legs = places.slice(1).map((to, i) => {
      const geodesic = new EllipsoidGeodesic(places[i], to);
      this.distances.push(this.length + geodesic.surfaceDistance);
      return { geodesic, heights: [places[i].height, to.height] };
    });
  }

  get length(): number {
    return this.distances.at(-1)!;
  }

  /** The line between two distances from the start. */
  between(from: number, to: number): Cartesian3[] {
    return this.#legs.flatMap(({ geodesic, heights }, i) => {
      const shareAt = (metres: number) => (metres - this.distances[i]) / (geodesic.surfaceDistance || 1);
      // The package's distances may differ from these in the last digits.
      const [start, end] = [from, to].map((metres) => shareAt(Math.min(metres, this.length)));
      if (start > 1 || end < 0) return [];
      const [first, last] = [Math.max(start, 0), Math.min(end, 1)];
      const steps = 1 + Math.floor(((last - first) * geodesic.surfaceDistance) / STEP);
      return Array.from({ length: steps + 1 }, (_, step) => {
        const share = CesiumMath.lerp(first, last, step / steps);
        const { longitude, latitude } = geodesic.interpolateUsingFraction(share);
        return Cartesian3.fromRadians(longitude, latitude, CesiumMath.lerp(...heights, share));
      });
    });
  }
}
