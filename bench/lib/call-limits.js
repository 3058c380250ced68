// The calls that return a promise, on the largest inputs that they take and on those that are dear for their size.
// Each is [name, size, unit, prepare], as in call-table.js.

import * as input from './call-inputs.js';
import { CALLS } from './call-table.js';

const { area, at, flight, listOf, START } = input;
const [ZONES, VERTICES, CODES, WAYPOINTS] = [199_000, 4_990_000, 5_000_000, 999_000];
const YEAR = 365 * 86_400_000;

/** Where the manual states no limit, it is far more than users bring. */
const LARGEST = [
  // At the limit, these two take a minute or more.
  [/^(volume|export, kml), a corridor/, WAYPOINTS / 10],
  [/^add$|, a polygon$/, VERTICES],
  [/^add, a widened line/, 249_000],
  [/^addRoute|, a corridor$|^checkRoute, a long one/, WAYPOINTS],
  [/^addCells$|, cells$/, CODES],
  [/^addCells, GeoSOT|^toEllipsoid/, 2_000_000],
  [/^load, a saved/, ZONES / 2],
  [/^load|^addCombined|^export, \w+$|^count, a combination|^overlaps|^zonesAtMany|^checkRoute, a way|^monitor/, ZONES],
  [/^writeRoute|^readRoutes/, 40_000],
  [/^parsePositions|^readMesh/, 500_000],
  [/^occupancy/, 20_000],
];

const largest = CALLS.flatMap(([name, , unit, prepare]) => {
  const size = LARGEST.find(([names]) => names.test(name))?.[1];
  return size ? [[name, size, unit, prepare]] : [];
});

const refused = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It was not refused.')),
    (error) => (error.name === 'GridError' ? undefined : Promise.reject(error)),
  );

const hover = (position, milliseconds) => ({
  positions: [position, position],
  reference: 'ellipsoid',
  times: [new Date(START), new Date(START + milliseconds)],
});

const climb = (to) => ({ ...hover([117, 39, 50], 60_000), positions: [[117, 39, 50], to] });
const MARGINS = { horizontalMargin: 50, verticalMargin: 20 };

const loading = (name, size, unit, make, settle = (promise) => promise) => [
  `load, ${name}`,
  size,
  unit,
  async ({ airspace }, count) => {
    const file = new Uint8Array(await new Response(make(count)).arrayBuffer());
    return (options) => settle(airspace.load(file, { reference: 'ellipsoid', group: 'file', ...options }));
  },
];

/** It alternates between two versions of a town, all of whose buildings a combination excludes. */
const reloading = (name, revise) => [
  `load again, ${name}`,
  ZONES,
  'buildings',
  async ({ airspace }, count) => {
    const town = input.town(count);
    const files = [town, revise(town)].map((text) => new TextEncoder().encode(text));
    let loads = 0;
    const load = (options) => airspace.load(files[loads++ % 2], { reference: 'ground', group: 'town', ...options });
    const { added } = await load();
    const permitted = await airspace.add({ ...area(60, input.widthOf(count) / 2, 'ground'), role: 'keep-in' });
    await airspace.addCombined({ include: [permitted], exclude: added });
    return load;
  },
];

const featureOf = (geometry, more) => ({ type: 'Feature', properties: { lower: 0, upper: 9, ...more }, geometry });

const AWKWARD = [
  [
    'checkRoute, a hover by the cells of a climb',
    9,
    'as the level',
    async ({ airspace }, level) => {
      await airspace.addRoute({ ...climb([117.0005, 39.0005, 200]), ...MARGINS });
      return (options) =>
        airspace.checkRoute({ ...hover([117.0002, 39, 100], 60_000), ...MARGINS }, { level, ...options });
    },
  ],
  [
    'checkRoute, a hover of a year',
    1000,
    'weekly entries',
    async ({ airspace }, count) => {
      const clock = (minutes) => `${new Date(60_000 * minutes).toISOString().slice(11, 19)}Z`;
      const weekly = listOf(count, (i) => ({ start: clock(1.4 * i), end: clock(1.4 * i + 0.5) }));
      await airspace.add({ ...area(8, 100), active: [{ weekly }] });
      return (options) => airspace.checkRoute(hover([...at(0, 0), 50], YEAR), options);
    },
  ],
  [
    'checkRoute, round one place and in its own corridor',
    30_000,
    'waypoints',
    async ({ airspace }, count) => {
      const route = { ...flight(count), reference: 'ellipsoid' };
      route.positions = listOf(count, (i) => [...at(80 * Math.cos(i / 2), 80 * Math.sin(i / 2)), 100]);
      await airspace.addRoute(route);
      return (options) => airspace.checkRoute(route, options);
    },
  ],
  [
    "count, 'inside' of overlapping parts",
    3000,
    'parts',
    async ({ airspace }, count) => {
      const coordinates = listOf(count, (i) => [input.ring(16, 300, [i / 10, i / 17])]);
      const id = await airspace.add({ ...area(3, 1), geometry: { type: 'MultiPolygon', coordinates } });
      return (options) => airspace.count(id, 8, { containment: 'inside', ...options });
    },
  ],
  [
    'count, a climb of 1.4 km',
    9,
    'as the level',
    async ({ airspace }, level) => {
      const id = await airspace.addRoute({ ...climb([117.01, 39.01, 200]), ...MARGINS });
      return (options) => airspace.count(id, level, options);
    },
  ],
  [
    'a view of boxes of a corridor, until settled',
    WAYPOINTS,
    'waypoints',
    async ({ airspace, nextTask }, count) => {
      await airspace.addRoute(flight(count, 'ellipsoid'));
      return async ({ signal }) => {
        const [view, eye] = [airspace.createView({ style: 'cells' }), input.camera(3000)];
        while (!signal?.aborted && !view.update(eye).settled) await nextTask();
        view.destroy();
      };
    },
  ],
  loading(
    'gzip of empty features',
    10_000_000,
    'features',
    (count) =>
      new Blob([`{"features":[${'{},'.repeat(count)}{}]}`]).stream().pipeThrough(new CompressionStream('gzip')),
    refused,
  ),
  reloading('as it was', (text) => text),
  reloading('all changed', (text) => text.replaceAll('"lower":0', '"lower":1')),
  reloading('half gone', (text) => `${text.slice(0, text.indexOf(',{"type":"Feature"', text.length * 0.45))}]}`),
  loading('a bare list', ZONES, 'buildings', (count) =>
    input
      .town(count)
      .replace(/^.*?\[/, '[')
      .slice(0, -1),
  ),
  loading('one polygon', VERTICES, 'vertices', (count) => JSON.stringify(featureOf(area(count, 2000).geometry))),
  loading('one long property', 1_000_000, 'items', (count) =>
    JSON.stringify(featureOf(area(5, 20).geometry, { notes: listOf(count, (i) => `Remark ${i}`) })),
  ),
  loading('circles of 3 km', 126_000, 'circles', (count) =>
    JSON.stringify({
      features: listOf(count, (i) => featureOf({ type: 'Point', coordinates: at(i % 9000, i / 9) }, { radius: 3000 })),
    }),
  ),
];

export const LIMIT_CALLS = [...largest, ...AWKWARD];
