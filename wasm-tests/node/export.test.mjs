import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, describe, it } from 'node:test';
import { kml } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import inPolygon from 'point-in-polygon-hao';
import { loadGrid } from '../../dist/index.js';
import { fill, newAirspace, PLACE } from '../fixtures/formats/every-zone.mjs';
import { Random } from './random.mjs';
import { block, refusal } from './support.mjs';

const grid = await loadGrid({ threads: 1 });
after(() => grid.destroy());
const original = await fill(newAirspace(grid), grid);
const saved = await (await original.export('geojson')).text();

const plain = (value) =>
  JSON.parse(
    JSON.stringify(value, (_, each) =>
      each === Infinity ? 'Infinity' : ArrayBuffer.isView(each) ? Array.from(each, String) : each,
    ),
  );
const random = new Random(11);
const TIMES = [undefined, '2027-03-01T01:00:30Z', '2027-03-02T05:00Z', '2027-06-01T01:00Z'];
const probes = Array.from({ length: 3000 }, () => [
  [...random.near(PLACE, 900), random.real(0, 260)],
  { time: random.among(TIMES) },
]);
const answersOf = (airspace) => probes.map((probe) => airspace.zonesAt(...probe));

async function loaded(data, options) {
  const airspace = newAirspace(grid);
  await airspace.load(data, options);
  return airspace;
}

/** The saved file, after a change to some of its features, which are given by their ids. */
function edited(change) {
  const document = JSON.parse(saved);
  change(Object.fromEntries(document.features.map((feature) => [feature.id, feature])), document);
  return document;
}

function assertRestored(airspace) {
  assert.deepEqual(plain(airspace.zones), plain(original.zones));
  assert.deepEqual(answersOf(airspace), answersOf(original));
}

describe('a saved airspace', () => {
  it('comes back with nothing lost, in one step', async () => {
    const met = new Set(answersOf(original).flat());
    assert.deepEqual(
      original.zones.filter(({ id }) => !met.has(id)),
      [],
    );
    for (const data of [saved, JSON.parse(saved)]) {
      const airspace = newAirspace(grid);
      const steps = [];
      airspace.onChange(({ added }) => steps.push(added.length));
      const { added } = await airspace.load(data);
      assert.deepEqual([added, steps], [original.zones.map(({ id }) => id), [added.length]]);
      assertRestored(airspace);
      assert.equal(await (await airspace.export('geojson')).text(), saved);
    }
  });

  it('of version 1 always will', async () => {
    assertRestored(await loaded(readFileSync(new URL('../fixtures/formats/saved-version-1.geojson', import.meta.url))));
  });

  it('of a later version is refused by its number', async () => {
    await assert.rejects(loaded(edited((_, file) => (file.version = 2))), refusal('unsupported-format', /version 2/));
    const later = edited(({ circle }) => (circle.properties.beidouGrid = 7)).features;
    await assert.rejects(loaded(later, { skipInvalid: true }), refusal('unsupported-format', /version 7/));
  });

  it('keeps all 64 bits of GeoSOT codes', async () => {
    const airspace = newAirspace(grid);
    const geosot = grid.toGeoSOT64([7, 10].map((level) => grid.encode([...PLACE, 50], level)));
    await airspace.addCells({ geosot, values: Float32Array.of(0.1, 2) });
    assert.deepEqual((await loaded(await airspace.export('geojson'))).zones, airspace.zones);
  });

  it('keeps its groups, and its combined zones go on following', async () => {
    const airspace = await loaded(saved);
    await airspace.load([], { group: 'notices' });
    assert.deepEqual(
      original.zones.filter(({ id }) => !airspace.get(id)).map(({ group }) => group),
      ['notices', 'notices'],
    );
    assert.ok(!airspace.zonesAt([...PLACE, 50]).includes('free'));
    airspace.remove('circle');
    assert.ok(airspace.zonesAt([...PLACE, 50]).includes('free'));
  });

  it('builds a combined zone after those within it, whatever their order', async () => {
    const airspace = await loaded(edited((_, file) => file.features.reverse()));
    assert.deepEqual(
      answersOf(airspace).map((ids) => ids.reverse()),
      answersOf(original),
    );
  });

  it('can be loaded beside itself, and over itself as a group', async () => {
    const twice = await loaded(saved);
    await twice.load(saved);
    assert.deepEqual(twice.get('free-2').exclude, ['circle-2', 'line-2']);

    const airspace = await loaded(saved, { group: 'all' });
    await airspace.update('flight', { name: 'Other', visible: false });
    await airspace.load(saved, { group: 'all' });
    assert.deepEqual(plain(airspace.zones), plain(original.zones.map((zone) => ({ ...zone, group: 'all' }))));
    assert.deepEqual(answersOf(airspace), answersOf(original));
  });

  it('is loaded whole or not at all, and a combined zone never without a member', async () => {
    const airspace = newAirspace(grid);
    const faults = [
      ({ cells }) => (cells.properties.codes[1] = 'nonsense'),
      ({ free }) => (free.properties.color = 'no colour'),
      ({ free }) => free.properties.exclude.push('nested'),
      ({ flight }) => (flight.properties.horizontalMargin = -1),
    ];
    for (const fault of faults) await assert.rejects(airspace.load(edited(fault)), { name: 'GridError' });
    assert.deepEqual(airspace.zones, []);
    const { skipped } = await airspace.load(
      edited(({ circle }) => (circle.properties.radius = -1)),
      { skipInvalid: true },
    );
    assert.deepEqual(skipped.map(({ id }) => id).sort(), ['circle', 'free', 'nested']);
  });

  it('that is damaged is loaded, or refused with a cause', async () => {
    const values = [null, 0, -1, 1e30, '', 'x', '[', 'free', true, [], [null], [[]], ['x', 1], {}, { type: 'Point' }];
    const columns = [...new Set(JSON.parse(saved).features.flatMap(({ properties }) => Object.keys(properties)))];
    const outcomes = new Set();
    for (let round = 0; round < Number(process.env.BDG_ROUNDS ?? 120); round++) {
      const [name, value] = [random.among([...columns, 'geosot', 'geometry']), random.among(values)];
      const file = edited((features) => {
        const feature = random.among(Object.values(features));
        (name === 'geometry' ? feature : feature.properties)[name] = value;
      });
      const airspace = newAirspace(grid);
      await airspace.load(JSON.stringify(file)).catch((error) => {
        assert.equal(error.name, 'GridError', `${name} of ${JSON.stringify(value)}: ${error.stack}`);
      });
      outcomes.add(airspace.zones.length);
      airspace.destroy();
    }
    assert.deepEqual([...outcomes].sort(), [0, original.zones.length]);
  });

  it('survives a GIS, and takes the edits made in one', async () => {
    const resaved = edited((_, file) => {
      const columns = new Set(file.features.flatMap(({ properties }) => Object.keys(properties)));
      for (const feature of file.features) {
        delete feature.id;
        for (const name of ['active', 'footprint', 'codes', 'radius', 'lowerReference', 'include']) {
          const value = feature.properties[name] ?? null;
          if (columns.has(name))
            feature.properties[name] = value && typeof value === 'object' ? JSON.stringify(value) : value;
        }
      }
    });
    assertRestored(await loaded(JSON.stringify({ type: 'FeatureCollection', features: resaved.features })));

    const moved = ({ geometry }) =>
      geometry.coordinates.flat(geometry.type === 'Polygon' ? 1 : 2).forEach((position) => (position[0] += 0.1));
    const lowered = { upper: 500, upperReference: 'msl' };
    const airspace = await loaded(edited(({ circle }) => [moved(circle), Object.assign(circle.properties, lowered)]));
    assert.deepEqual(airspace.zonesAt([PLACE[0] + 0.1, PLACE[1], 450]), ['circle']);
    await assert.rejects(loaded(edited(({ cells }) => moved(cells))), refusal('invalid-file', /redrawn/));
  });
});

describe('export', () => {
  it('draws each zone on the side of safety', () => {
    for (const { id, geometry, properties } of JSON.parse(saved).features) {
      if (properties.kind === 'corridor') continue;
      const polygons = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
      let [both, either] = [0, 0];
      for (const [[lon, lat]] of probes) {
        const isDrawn = polygons.some((rings) => inPolygon([lon, lat], rings) !== false);
        const isHeld = original.zonesAt([lon, lat]).includes(id);
        assert.ok(properties.role === 'keep-in' ? isHeld || !isDrawn : isDrawn || !isHeld, id);
        [both, either] = [both + (isDrawn && isHeld), either + (isDrawn || isHeld)];
      }
      assert.ok(both > 0.8 * either, `${id}: ${both} of ${either}`);
    }
  });

  it('writes KML that holds every keep-out zone, and no more than the keep-in zones', async () => {
    const original = await fill(newAirspace(grid), grid);
    await original.update('free', { time: '2027-03-01T01:00Z' }); // When its member permits.
    const text = await (await original.export('kml')).text();
    const { features } = kml(new DOMParser().parseFromString(text, 'text/xml'));
    assert.deepEqual(
      [...new Set(features.map(({ properties }) => properties.name))],
      original.zones.map(({ id, name }) => name ?? id),
    );
    const airspace = await loaded(text);
    const [before, now] = [
      answersOf(original),
      answersOf(airspace).map((ids) => ids.map((id) => airspace.get(id).sourceId)),
    ];
    for (const { id, role, geometry } of original.zones) {
      const [inner, outer] = role === 'keep-in' ? [now, before] : [before, now];
      assert.ok(
        inner.every((ids, i) => !ids.includes(id) || outer[i].includes(id)),
        id,
      );
      const [least, most] = [inner, outer].map((answers) => answers.filter((ids) => ids.includes(id)).length);
      assert.ok(least > (geometry ? 0.95 : 0.1) * most, `${id}: ${least} of ${most}`);
    }
  });

  it('writes the zones as they were at the call, and lets other work run', async () => {
    const airspace = await loaded(saved);
    const exporting = airspace.export('geojson', { filter: ({ bounds }) => bounds.top > bounds.bottom });
    for (const { id } of airspace.zones) airspace.remove(id);
    assert.equal(await (await exporting).text(), saved);

    await airspace.load(
      Array(3000).fill({
        type: 'Feature',
        properties: block,
        geometry: { type: 'Point', coordinates: PLACE, extent: { radius: 50 } },
      }),
    );
    const controller = new AbortController();
    const onProgress = () => setTimeout(() => controller.abort());
    await assert.rejects(airspace.export('kml', { signal: controller.signal, onProgress }), refusal('aborted'));
  });

  it('leaves out what the filter does, but no member of a zone that it keeps', async () => {
    const some = await loaded(await original.export('geojson', { filter: ({ route }) => route }));
    assert.deepEqual(
      some.zones.map(({ id }) => id),
      ['flight'],
    );
    assert.deepEqual((await loaded(await original.export('geojson', { filter: () => false }))).zones, []);
    await assert.rejects(
      original.export('geojson', { filter: ({ id }) => id !== 'line' }),
      refusal('invalid-option', /"free".*"line"/),
    );
  });

  it('draws zones across 180° and round a pole', async () => {
    const airspace = newAirspace(grid);
    for (const [coordinates, radius] of [
      [[-179.99, 70], 9e4],
      [[179.99, -20], 5e3],
      [[30, 89], 3e5],
    ]) {
      await airspace.add({ ...block, geometry: { type: 'Point', coordinates }, radius });
    }
    const back = await loaded(await airspace.export('kml'));
    const places = [
      [179, 70],
      [-179, 70],
      [170, 70],
      [179.97, -20],
      [-179.99, -20],
      [0, -20],
      [-150, 89.5],
      [-150, 87],
    ];
    assert.deepEqual(
      places.map((place) => back.zonesAt(place).length),
      [1, 1, 0, 1, 1, 0, 1, 0],
    );
  });

  it('refuses what it cannot write', async () => {
    const airspace = newAirspace(grid);
    await airspace.add({ ...block, id: 'big', properties: { count: [1n] } });
    for (const format of ['geojson', 'kml'])
      await assert.rejects(airspace.export(format), refusal('invalid-option', /"big"/));
    await assert.rejects(airspace.export('shp'), refusal('invalid-option', /geojson/));
  });
});
