// Seeded zones and flights over hills, and plain geometry to judge computations with them.

import { clearance } from './random.mjs';

export const START = Date.UTC(2027, 2, 1);

/** It joins up across 180°. */
export const hillsAt = (lon, lat) => 12 * Math.sin(lon * 100 * Math.PI) * Math.cos(lat * 200 * Math.PI);

export const HILLY = {
  geoid: 0,
  ground: {
    reference: 'ellipsoid',
    height: (lonLat) =>
      Float64Array.from({ length: lonLat.length / 2 }, (_, i) => hillsAt(lonLat[2 * i], lonLat[2 * i + 1])),
  },
};

/** Metres by which the ground between samples may be taken as higher or lower than it is. */
export const GROUND_DOUBT = 0.6;

/** Somewhere within `metres` of a centre, and at most that large. A third follow the ground. */
export function anyZone(random, centre, metres, role = 'keep-out') {
  const zone = random.zone(random.near(centre, metres), metres * random.real(0.3, 1));
  return { ...zone, role, reference: random.among(['ellipsoid', 'ellipsoid', 'ground']) };
}

export function anyFlight(random, centre, metres) {
  const start = START + Math.round(random.real(0, 120e3));
  return {
    positions: [0, 1, 2].map(() => [...random.near(centre, metres), random.real(30, 110)]),
    reference: random.among(['ellipsoid', 'ground']),
    times: [0, 1, 2].map((i) => new Date(start + 40e3 * i)),
    horizontalMargin: random.real(5, 30),
    verticalMargin: random.real(3, 15),
    timeMargin: random.among([0, 8]),
  };
}

/** Above the ellipsoid. */
export function limitsAt({ lower, upper, reference }, [lon, lat]) {
  const ground = reference === 'ground' ? hillsAt(lon, lat) : 0;
  return [lower + ground, upper + ground];
}

/** Negative inside a zone: the greater of the metres across and up or down to it. */
export function outsideBy(zone, position) {
  const [bottom, top] = limitsAt(zone, position);
  return Math.max(clearance(zone.geometry, position), bottom - position[2], position[2] - top);
}

/** As `outsideBy`, for lists of zones. */
export function outsideCombinedBy({ include, within, exclude = [] }, position) {
  const least = (zones) => Math.min(...zones.map((zone) => outsideBy(zone, position)));
  return Math.max(least(include), within ? least(within) : -Infinity, -least(exclude));
}

/** Adds some zones and a combination of them, with the id 'all'. Returns its lists, of the zones. */
export async function anyCombination(random, airspace, centre, metres, role) {
  const some = (count, roleOf) => Array.from({ length: count }, () => anyZone(random, centre, metres, roleOf()));
  const anyRole = () => random.among(['keep-out', 'keep-in']);
  const lists = { include: some(3, () => role), exclude: some(3, anyRole) };
  if (random.real(0, 1) < 0.4) lists.within = some(3, anyRole);
  const ids = {};
  for (const [name, zones] of Object.entries(lists)) {
    ids[name] = [];
    for (const zone of zones) ids[name].push((zone.id = await airspace.add(zone)));
  }
  await airspace.addCombined({ id: 'all', ...ids });
  return lists;
}
