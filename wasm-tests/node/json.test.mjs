// Loading from bytes goes through the scanner in C++. `JSON.parse` is its oracle.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { onBothBuilds, rectangle, refusal } from './support.mjs';

const LIMITS = { lower: 0, upper: 120, reference: 'ellipsoid' };

let seed = 5;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const among = (...choices) => choices[Math.floor(random() * choices.length)];

function anyRing(corners = 5) {
  const [lon, lat] = [340 * random() - 170, 160 * random() - 80];
  const digits = among(4, 7, 12, 17);
  const third = among([], [], [], [12.5], [1, 2]);
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    const position = [lon + Math.cos(angle), lat + Math.sin(angle)].map((degrees) => Number(degrees.toFixed(digits)));
    return i === 1 ? position : [...position, ...third];
  });
}

function anyGeometry() {
  const polygon = { type: 'Polygon', coordinates: [anyRing()] };
  return among(
    polygon,
    { coordinates: polygon.coordinates, bbox: [1, 2, 3, 4], type: 'Polygon' },
    { type: 'MultiPolygon', coordinates: [[anyRing()], [anyRing(9)]] },
    { type: 'GeometryCollection', geometries: [polygon, { type: 'Polygon', coordinates: [anyRing()] }] },
    { type: 'Point', coordinates: anyRing()[0] },
    { type: 'Polygon', coordinates: [anyRing().map((position) => position.map(String))] },
    among(
      null,
      { type: 'Polygon', coordinates: anyRing() },
      { type: 'MultiPolygon', coordinates: [anyRing()] },
      {
        type: 'Polygon',
        coordinates: [[...anyRing(), among([], [1], [[1, 2]], [null, 2], { coordinates: [[1, 2]] }, 7)]],
      },
      { type: 'Polygon', coordinates: among([], [[]], 'none') },
    ),
  );
}

function anyFeature(index) {
  const decoys = {
    coordinates: [
      [1, 2],
      [3, 4],
    ],
    geometry: { coordinates: 0 },
    features: [],
  };
  const properties = {
    ...LIMITS,
    radius: 90,
    name: among('"]},', '天津 🚁', '\\', '\ud83d', 'é'.repeat(300)),
    ...decoys,
  };
  const geometry = anyGeometry();
  return among({ type: 'Feature', id: index, properties, geometry }, { geometry, properties, type: 'Feature' });
}

await onBothBuilds((grid) => {
  async function outcomeOf(data) {
    const airspace = grid.createAirspace();
    try {
      return { ...(await airspace.load(data, { skipInvalid: true })), zones: structuredClone(airspace.zones) };
    } finally {
      airspace.destroy();
    }
  }

  it('gives the same zones from bytes and text as from the parsed file, in one piece or many', async () => {
    const giant = { properties: LIMITS, geometry: { type: 'Polygon', coordinates: [anyRing(4).slice(0, 3)] } };
    giant.geometry.coordinates[0].push(...Array(30_000).fill(giant.geometry.coordinates[0][2]));
    const many = Array.from({ length: 1500 }, (_, i) => (i === 700 ? giant : anyFeature(i)));
    const preamble = 'x'.repeat(100_000);
    for (const [document, indent] of [
      [{ type: 'FeatureCollection', features: many }, 0],
      [{ preamble, features: many.slice(0, 400), type: 'FeatureCollection', preamble2: preamble }, '\t'],
      [{ type: 'FeatureCollection', features: [] }, 2],
      [many.slice(0, 200), 0],
      [many, 1],
      [giant, 1],
    ]) {
      const text = JSON.stringify(document, null, indent);
      const expected = await outcomeOf(document);
      assert.deepEqual(await outcomeOf(Buffer.from(`${text}\r\n`)), expected);
      assert.deepEqual(await outcomeOf(text), expected);
    }
  });

  it('reads long lists wherever they stand, whatever is in them', async () => {
    const ITEMS = [
      () => Math.round(1e6 * random()) / 8,
      () => `rgb(${Math.floor(255 * random())},2,3)`,
      () => among('",', ',"', '],[', '\\",', '天津,', '\ufeff', null, true, 5),
      () => (random() < 1e-4 ? among({ coordinates: [[1, 2]] }, [1, [2]]) : 'flat'),
    ];
    const [numbers, colors, odd, nested] = ITEMS.map((item) => Array.from({ length: 120_000 }, item));
    const featureOf = (properties) => ({
      ...anyFeature(0),
      properties: { ...LIMITS, ...properties },
      geometry: square,
    });
    const square = rectangle(117, 39, 118, 40);
    const long = featureOf({ numbers, deep: [{ colors }, odd], ...JSON.parse('{"__proto__":[1]}'), nested });
    for (const [document, indent] of [
      [{ before: numbers, features: [anyFeature(1), long, anyFeature(2), featureOf({ odd })], after: colors }, 0],
      [[long, anyFeature(1)], 1],
      [long, 0],
    ]) {
      assert.deepEqual(await outcomeOf(Buffer.from(JSON.stringify(document, null, indent))), await outcomeOf(document));
    }
    const text = JSON.stringify(featureOf({ numbers }));
    const middle = text.indexOf(',', text.length >> 1);
    for (const fault of [',', ', ', ',01', ']', ',"']) {
      const damaged = text.slice(0, middle) + fault + text.slice(middle);
      await assert.rejects(outcomeOf(damaged), refusal('invalid-file', /not valid JSON|ends too early/), fault);
    }
  });

  it('takes 1e999 for Infinity, and no number in the file for a shape', async () => {
    const square = JSON.stringify(rectangle(117, 39, 118, 40));
    const feature = (geometry) =>
      `{"properties":{"lower":0,"upper":1e999,"reference":"ellipsoid"},"geometry":${geometry}}`;
    const others = [
      '{"type":"Polygon","coordinates":0}',
      square.replace('117', '1E+400'),
      '{"type":"Polygon","coordinates":-1e999}',
    ];
    const { zones, skipped } = await outcomeOf(`{"features":[${[square, ...others].map(feature).join()}]}`);
    assert.deepEqual([zones.map(({ upper }) => upper), skipped.map(({ index }) => index)], [[Infinity], [1, 2, 3]]);
  });

  it('takes any number of halves of emojis, and of 1e999', async () => {
    const notes = `[${Array(900).fill(String.raw`{"top": 1e999,"text":"\ud83d, 1e999 \\ud83d \u1e999 \ud83d\ude81"}`)}]`;
    const feature = { properties: { ...LIMITS, notes: 'NOTES' }, geometry: rectangle(117, 39, 118, 40) };
    const text = JSON.stringify({ features: [feature] }).replace('"NOTES"', notes);
    assert.deepEqual(await outcomeOf(text), await outcomeOf(JSON.parse(text)));
  });

  it('refuses a file that is cut short or damaged, wherever that is, and names the line', async () => {
    const text = JSON.stringify({ features: Array.from({ length: 700 }, (_, i) => anyFeature(i)), z: 1 }, null, 1);
    const airspace = grid.createAirspace();
    const lines = text.split('\n');
    for (const line of [0, 1, lines.length >> 1, lines.length - 4, lines.length - 3, lines.length - 2]) {
      const before = lines.slice(0, line + 1).join('\n');
      await assert.rejects(airspace.load(before), refusal('invalid-file', /ends too early/));
      const damaged = `${before}\n?${text.slice(before.length)}`;
      await assert.rejects(airspace.load(damaged), refusal('invalid-file', new RegExp(`line ${line + 2}, column 1:`)));
    }
    for (const broken of [
      '{"features":[{},]}',
      '{"features":[,{}]}',
      '{"features":[{} {}]}',
      '{"features":[]}]',
      '[1e999.5]',
    ]) {
      await assert.rejects(airspace.load(broken), refusal('invalid-file', /not valid JSON/));
    }
    await assert.rejects(airspace.load('{"features":[],"features":[{}]}'), refusal('invalid-file', /two lists/));
    assert.deepEqual(airspace.zones, []);
    airspace.destroy();
  });

  it('refuses a small file that unpacks into more than it can hold', async () => {
    const airspace = grid.createAirspace();
    const crowd = `[${'{},'.repeat(10_000_000)}{}]`;
    await assert.rejects(airspace.load(gzipSync(`{"features":${crowd}}`)), refusal('too-large', /200000/));
    await assert.rejects(airspace.load(Buffer.from(crowd)), refusal('too-large', /2000000/));
    await assert.rejects(airspace.load('['.repeat(100_000)), refusal('too-large', /nested/));
    airspace.destroy();
  });
});
