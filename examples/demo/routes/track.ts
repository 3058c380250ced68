import type { Airspace, Position, Route, RoutePoint } from 'beidou-grid-wasm';
import { Cartesian3, Cartographic, EllipsoidGeodesic, Math as CesiumMath } from 'cesium';

/** Metres between points. On a level leg, a straight line this long strays 8 cm from the Earth's curve. */
const [STEP, STEP_OVER_GROUND] = [2000, 40];
const MOST_STEPS_IN_LEG = 500;

/** A route as the map draws it. As in the package, legs are geodesics, along which the height changes evenly. */
export class Track {
  /** Heights are above the ellipsoid, and `distances` are metres along it from the start. */
  private constructor(
    readonly positions: readonly Position[],
    readonly distances: readonly number[],
  ) {}

  static async of(airspace: Airspace, { positions, reference }: Route): Promise<Track> {
    const [points, distances] = [[positions[0]], [0]];
    positions.slice(1).forEach((to, i) => {
      const [leg, start] = [geodesicOf(positions[i], to), distances.at(-1)!];
      const wanted = Math.ceil(leg.surfaceDistance / (reference === 'ground' ? STEP_OVER_GROUND : STEP));
      const steps = CesiumMath.clamp(wanted, 1, MOST_STEPS_IN_LEG);
      for (let step = 1; step < steps; step++) {
        const { longitude, latitude } = leg.interpolateUsingFraction(step / steps);
        const height = CesiumMath.lerp(positions[i][2]!, to[2]!, step / steps);
        points.push([CesiumMath.toDegrees(longitude), CesiumMath.toDegrees(latitude), height]);
        distances.push(start + (leg.surfaceDistance * step) / steps);
      }
      points.push(to);
      distances.push(start + leg.surfaceDistance);
    });
    return new Track(await airspace.toEllipsoid(points, reference), distances);
  }

  get length(): number {
    return this.distances.at(-1)!;
  }

  get line(): Cartesian3[] {
    return this.positions.map(toCartesian);
  }

  between(entry: RoutePoint, exit: RoutePoint): Cartesian3[] {
    const inner = this.positions.filter(
      (_, i) => this.distances[i] > entry.distance && this.distances[i] < exit.distance,
    );
    return [entry.position, ...inner, exit.position].map(toCartesian);
  }
}

const toCartesian = (position: Position) => Cartesian3.fromDegrees(...position);

export function geodesicOf(from: Position, to: Position): EllipsoidGeodesic {
  return new EllipsoidGeodesic(Cartographic.fromDegrees(...from), Cartographic.fromDegrees(...to));
}
