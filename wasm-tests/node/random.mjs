// Seeded shapes, and slow but plain geometry to judge the queries by.

import geographiclib from 'geographiclib-geodesic';
import { toEarthFixed } from './support.mjs';

export const earth = geographiclib.Geodesic.WGS84;

/** In each quadrant, and on the equator, the prime meridian and 180°. */
const PLACES = [117.1, -58.4, 0, 180].flatMap((lon) => [39.1, -34.6, 0, 67].map((lat) => [lon, lat]));

export class Random {
  constructor(seed) {
    this.state = seed;
  }

  real(low, high) {
    this.state = (this.state * 48271) % 2147483647;
    return low + ((high - low) * this.state) / 2147483647;
  }

  among(choices) {
    return choices[Math.floor(this.real(0, choices.length))];
  }

  place() {
    return this.among(PLACES);
  }

  near(centre, metres) {
    return moved(centre, this.real(0, 360), metres * Math.sqrt(this.real(0, 1)));
  }

  /** A star up to `metres` in radius, with a hole. */
  zone(centre, metres) {
    const ring = (size, inner, outer) =>
      Array.from({ length: size }, (_, i) =>
        moved(centre, ((i + this.real(0, 0.9)) * 360) / size, metres * this.real(inner, outer)),
      );
    const lower = this.real(-40, 40);
    const geometry = { type: 'Polygon', coordinates: [ring(11, 0.5, 1), ring(5, 0.1, 0.3)] };
    return { geometry, lower, upper: lower + this.real(10, 80), reference: 'ellipsoid' };
  }
}

export function moved([lon, lat], azimuth, metres) {
  const { lon2, lat2 } = earth.Direct(lat, lon, azimuth, metres);
  return [lon2, lat2];
}

/** Between two positions a few kilometres apart at most. */
export function metresBetween(a, b) {
  const [p, q] = [a, b].map(([lon, lat]) => toEarthFixed([lon, lat, 0]));
  return Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);
}

const wrapped = (degrees) => degrees - 360 * Math.round(degrees / 360);

/** Metres from a position to a small polygon. Inside, it is negative. */
export function clearance({ coordinates }, [lon, lat]) {
  const [east, north] = [
    [1e-4, 0],
    [0, 1e-4],
  ].map(([x, y]) => 1e4 * metresBetween([lon, lat], [lon + x, lat + y]));
  let [least, isInside] = [Infinity, false];
  for (const ring of coordinates) {
    const points = ring.map(([x, y]) => [wrapped(x - lon) * east, (y - lat) * north]);
    points.forEach(([ax, ay], i) => {
      const [bx, by] = points.at(i - 1);
      const [dx, dy] = [bx - ax, by - ay];
      const t = Math.min(Math.max(-(ax * dx + ay * dy) / (dx * dx + dy * dy), 0), 1);
      least = Math.min(least, Math.hypot(ax + t * dx, ay + t * dy));
      if (ay > 0 !== by > 0 && ax - (ay * dx) / dy > 0) isInside = !isInside;
    });
  }
  return isInside ? -least : least;
}

/** Evenly spaced points of each leg, with their distances and times. */
export function sampled({ positions, times }, each) {
  let start = 0;
  return positions.slice(1).flatMap((to, leg) => {
    const from = positions[leg];
    const line = earth.InverseLine(from[1], from[0], to[1], to[0]);
    start += line.s13;
    return Array.from({ length: each + 1 }, (_, i) => {
      const share = i / each;
      const { lon2, lat2 } = line.Position(share * line.s13);
      return {
        position: [lon2, lat2, from[2] + share * (to[2] - from[2])],
        distance: start - (1 - share) * line.s13,
        time: times && +times[leg] + share * (times[leg + 1] - times[leg]),
      };
    });
  });
}

export async function allCodes(airspace, id, level, options) {
  const batches = [];
  for await (const batch of airspace.codes(id, level, options)) batches.push(batch);
  return batches.flat();
}
