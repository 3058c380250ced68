// When two keep-in zones are one space, and when there is a gap between them.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { earth, moved, Random } from './random.mjs';

const grid = await loadGrid({ threading: 'worker' });
after(() => grid.destroy());

const straight = (a, b, share) => a.map((value, axis) => value + share * (b[axis] - value));

function alongGeodesic(a, b, share) {
  const line = earth.InverseLine(a[1], a[0], b[1], b[0]);
  const { lon2, lat2 } = line.Position(share * line.s13);
  return [lon2, lat2];
}

/** One zone has a border as one edge, and two others meet it from the far side, `gap` metres off. */
async function leavesAcross(random, { gap = 0, decimals = 20, geodesic = false, margin = 0 }) {
  const [centre, azimuth] = [[random.real(-170, 170), random.real(-65, 65)], random.real(0, 360)]; // prettier-ignore
  const [a, b] = [0, 180].map((turn) => moved(centre, azimuth + turn, 900));
  const onBorder = (share) => (geodesic ? alongGeodesic : straight)(a, b, share);
  const [first, middle, last] = [0.2, 0.5, 0.8].map((share) => moved(onBorder(share), azimuth + 90, gap));
  const [left, right] = [-90, 90].map((turn) => moved(centre, azimuth + turn, 900));
  const airspace = grid.createAirspace();
  for (const corners of [
    [a, b, left],
    [first, middle, right],
    [middle, last, right],
  ]) {
    // prettier-ignore
    const ring = corners.map((corner) => corner.map((degrees) => Number(degrees.toFixed(decimals))));
    const geometry = { type: 'Polygon', coordinates: [ring] };
    await airspace.add({ geometry, geodesic, role: 'keep-in', lower: 0, upper: 120, reference: 'ellipsoid' });
  }
  const [crossing, heading] = [onBorder(random.among([0.5, random.real(0.4, 0.6)])), azimuth + random.real(10, 170)];
  const positions = [-53, 90].map((metres) => [...moved(crossing, heading, metres), 50]);
  const conflicts = await airspace.checkRoute({ positions, reference: 'ellipsoid', horizontalMargin: margin });
  airspace.destroy();
  // At a corner, rounding may cut a conflict in two.
  return conflicts.filter(({ entry }, i) => i === 0 || entry.distance > conflicts[i - 1].exit.distance + 1e-5).length;
}

for (const [name, cases, leaves] of [
  ['a T-junction is no way out', [{}, { decimals: 9 }, { geodesic: true }, { decimals: 7 }], 0],
  [
    'a gap is a way out',
    [{ gap: 0.001 }, { gap: 0.003 }, { gap: 0.01 }, { gap: 0.001, geodesic: true }, { gap: 0.035, decimals: 7 }],
    1,
  ],
]) {
  test(name, async () => {
    const random = new Random(11);
    for (const each of cases) {
      for (let i = 0; i < 60; i++) {
        const options = { ...each, margin: i % 2 ? 20 : 0 };
        assert.equal(await leavesAcross(random, options), leaves, `${i}: ${JSON.stringify(options)}`);
      }
    }
  });
}
