// Scenes for the planner, laid out in metres east and north of a place.

import assert from 'node:assert/strict';
import { metresBetween } from './random.mjs';

export const CELL = 7.73;
export const NINE = Date.parse('2027-03-01T09:00Z');
export const after = (seconds) => new Date(NINE + 1000 * seconds);

/** Its axes are turned anticlockwise by `angle` radians. */
export function frameAt([lon, lat] = [117.1, 39.1], angle = 0) {
  const [east, north] = [
    [lon + 1e-3, lat],
    [lon, lat + 1e-3],
  ].map((other) => 1e3 * metresBetween([lon, lat], other));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const at = (x, y, ...height) => {
    const unwrapped = lon + (x * cos - y * sin) / east;
    return [
      unwrapped - (Math.abs(unwrapped) > 180 ? 360 * Math.sign(unwrapped) : 0),
      lat + (x * sin + y * cos) / north,
      ...height,
    ];
  };
  const ring = (x0, y0, x1, y1) => [at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1), at(x0, y0)];
  const box = (x0, y0, x1, y1, more) => ({
    geometry: { type: 'Polygon', coordinates: [ring(x0, y0, x1, y1)] },
    lower: 0,
    upper: 500,
    reference: 'ellipsoid',
    ...more,
  });
  /** A wall round a yard. */
  const fence = (x0, y0, x1, y1, more) =>
    box(0, 0, 0, 0, {
      geometry: { type: 'Polygon', coordinates: [ring(x0 - 5, y0 - 5, x1 + 5, y1 + 5), ring(x0, y0, x1, y1)] },
      ...more,
    });
  return { at, box, fence };
}

export const BAND = { lower: 30, upper: 120, reference: 'ellipsoid', horizontalMargin: 10, verticalMargin: 10 };

export async function airspaceWith(grid, zones, options) {
  const airspace = grid.createAirspace(options);
  for (const zone of zones) await airspace.add(zone);
  return airspace;
}

/** The route, which has passed `checkRoute`. */
export async function planned(airspace, request, options) {
  const route = await airspace.planRoute(request, options);
  assert.deepEqual(await airspace.checkRoute(route, options), []);
  assert.deepEqual([route.positions[0], route.positions.at(-1)], [request.from, request.to]);
  return route;
}

export function lengthOf({ positions }) {
  return positions
    .slice(1)
    .reduce((sum, to, i) => sum + Math.hypot(metresBetween(positions[i], to), to[2] - positions[i][2]), 0);
}

export function climbOf({ positions }) {
  return positions.slice(1).reduce((sum, to, i) => sum + Math.max(to[2] - positions[i][2], 0), 0);
}
