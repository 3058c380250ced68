import assert from 'node:assert/strict';
import { it } from 'node:test';
import { earth, moved, Random } from './random.mjs';
import { onBothBuilds, rectangle, refusal } from './support.mjs';

const limits = { lower: 0, upper: 120, reference: 'ellipsoid' };

const inverse = ([lon, lat], [toLon, toLat]) => earth.Inverse(lat, lon, toLat, toLon);

/** A place on an edge, and the azimuth in which the edge runs there. */
function along(from, to, share, geodesic) {
  const { azi1, s12 } = inverse(from, to);
  const east = ((to[0] - from[0] + 540) % 360) - 180;
  const at = (t) => (geodesic ? moved(from, azi1, t * s12) : [from[0] + t * east, from[1] + t * (to[1] - from[1])]);
  const [back, ahead] = [inverse(at(share), at(share - 1e-4)), inverse(at(share), at(share + 1e-4))];
  const bend = ((back.azi1 - ahead.azi1 + 720) % 360) - 180;
  return [at(share), ahead.azi1 + bend / 2];
}

/** It runs anticlockwise, and is convex. */
const ringAround = (random, centre, metres) =>
  [0, -72, -144, -216, -288].map((azimuth) => moved(centre, azimuth + random.real(0, 20), metres));

await onBothBuilds((grid) => {
  async function zoneOf(airspace, zone) {
    const id = await airspace.add({ ...limits, ...zone });
    return (place) => airspace.zonesAt(place.slice(0, 2)).includes(id);
  }

  it('reaches just a radius from a line or a polygon, and errs only toward safety', async () => {
    const random = new Random(21);
    const airspace = grid.createAirspace();
    for (let round = 0; round < 24; round++) {
      const [role, geodesic, isLine] = [round & 1 ? 'keep-in' : 'keep-out', Boolean(round & 2), Boolean(round & 4)];
      const [centre, radius] = [random.place(), random.among([5, 200, 3000])];
      const ring = ringAround(random, centre, random.among([4000, 30_000]));
      const geometry = isLine
        ? { type: 'LineString', coordinates: [...ring, ring[0]] }
        : { type: 'Polygon', coordinates: [ring] };
      const holds = await zoneOf(airspace, { geometry, radius, role, geodesic });
      const [within, beyond] = role === 'keep-in' ? [radius - 0.1, radius] : [radius, radius + 0.1];
      for (let i = 0; i < 60; i++) {
        const [from, to, next] = [0, 1, 2].map((step) => ring[(i + step) % 5]);
        const [place, azimuth] = along(from, to, random.real(0, 1), geodesic);
        const [arrives, leaves] = [along(from, to, 1, geodesic)[1], along(to, next, 0, geodesic)[1]];
        const inBend = arrives - random.real(0, 1) * ((arrives - leaves + 720) % 360);
        for (const [start, outward] of [
          [place, azimuth + 90],
          [to, inBend + 90],
        ]) {
          assert.deepEqual(
            [within, beyond].map((metres) => holds(moved(start, outward, metres))),
            [true, false],
            `${round} ${i}`,
          );
        }
      }
      if (radius < 3000) assert.equal(holds(centre), !isLine);
    }
    airspace.destroy();
  });

  it('follows geodesic edges', async () => {
    const random = new Random(22);
    const airspace = grid.createAirspace();
    const geometry = rectangle(0, 49.5, 1.4, 50);
    assert.equal((await zoneOf(airspace, { geometry }))([0.7, 50.001]), false);
    assert.equal((await zoneOf(airspace, { geometry, geodesic: true }))([0.7, 50.001]), true);
    for (const [role, within, beyond] of [
      ['keep-out', 0, 0.04],
      ['keep-in', -3e-4, 3e-4],
    ]) {
      for (const centre of [
        [117, 39],
        [180, -60],
        [30, 89],
      ]) {
        const ring = ringAround(random, centre, 200_000);
        const holds = await zoneOf(airspace, {
          geometry: { type: 'Polygon', coordinates: [ring] },
          geodesic: true,
          role,
        });
        for (let i = 0; i < 100; i++) {
          const [place, azimuth] = along(ring[i % 5], ring[(i + 1) % 5], random.real(0, 1), true);
          assert.deepEqual(
            [within, beyond].map((metres) => holds(moved(place, azimuth + 90, metres))),
            [true, false],
          );
        }
      }
    }
    airspace.destroy();
  });

  it('holds the whole rim of a circle that just misses a pole', async () => {
    const airspace = grid.createAirspace();
    const holds = await zoneOf(airspace, { geometry: { type: 'Point', coordinates: [0, 88] }, radius: 223_000 });
    for (let azimuth = -3; azimuth < 3; azimuth += 0.01) {
      assert.deepEqual(
        [223_000, 223_000.3].map((metres) => holds(moved([0, 88], azimuth, metres))),
        [true, false],
      );
    }
    airspace.destroy();
  });

  it('keeps a circle in a few hundred bytes', async () => {
    const airspace = grid.createAirspace();
    const before = grid.allocatedBytes;
    const features = Array.from({ length: 2000 }, (_, i) => ({
      type: 'Feature',
      properties: { ...limits, radius: 3000 },
      geometry: { type: 'Point', coordinates: [117, 20 + i / 100] },
    }));
    await airspace.load({ type: 'FeatureCollection', features });
    assert.ok(grid.allocatedBytes - before < 2000 * 1000, `${grid.allocatedBytes - before}`);
    airspace.destroy();
  });

  it('refuses a line with no radius, and an edge with no one geodesic', async () => {
    const airspace = grid.createAirspace();
    const line = (...coordinates) => ({ ...limits, geometry: { type: 'LineString', coordinates } });
    await assert.rejects(airspace.add(line([0, 0], [1, 1])), refusal('invalid-geometry', /radius/));
    const antipodal = { ...line([0, 10], [179.9, -10]), radius: 1, geodesic: true };
    await assert.rejects(airspace.add(antipodal), refusal('invalid-geometry', /opposite sides/));
    airspace.destroy();
  });
});
