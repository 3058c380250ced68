// Every public call, as [name, size of the small input, what that counts, prepare]. `prepare(scene, size)` returns the
// call, which gets the options that hold its `signal`. A scene has a `grid`, an empty `airspace` in the hills, and
// `nextTask`.

import * as input from './call-inputs.js';

const { area, at, flight, listOf, points, positionsOf, town, widthOf } = input;
const ON_GROUND = { reference: 'ground' };

const codesOf = (grid, count, level = 7) => grid.encodeMany(points(count, 9 * Math.sqrt(count)), level, 3);
const townIn = async (airspace, buildings) => (await airspace.load(town(buildings), ON_GROUND)).added;

async function drain(stream) {
  for await (const part of stream) void part;
}

/** A call that returns at once, made for each of a list of codes. */
const onEachCode = (name, call = (grid, code) => grid[name](code), from = (_, code) => code) => [
  name,
  2000,
  'calls',
  ({ grid }, count) => {
    const codes = codesOf(grid, count).map((code) => from(grid, code));
    return () => codes.forEach((code) => call(grid, code));
  },
];

const onCodes = (name, call, from = (_, codes) => codes) => [
  name,
  5000,
  'codes',
  ({ grid }, count) => {
    const [codes, others] = [from(grid, codesOf(grid, count)), codesOf(grid, count / 10, 6)];
    return () => (call ? call(grid, codes) : grid[name](codes, others));
  },
];

/** `make` gives the arguments but for the options. */
const withInput = (name, size, unit, make) => [
  name,
  size,
  unit,
  async (scene, count) => {
    const given = await make(count, scene);
    return (options) => scene.airspace[name.split(',')[0]](...given, options);
  },
];

/** `prepare` gets the town's size and ids too. */
const inTown = (name, buildings, prepare) => [
  name,
  buildings,
  'buildings',
  async (scene, count) => prepare({ ...scene, count, ids: await townIn(scene.airspace, count) }),
];

/** The zone's area grows with the size. */
const ofZone = (name, hectares, reference, call) => [
  name,
  hectares,
  'hectares',
  async ({ airspace }, size) => {
    const id = await airspace.add(area(400, 70 * Math.sqrt(size), reference));
    return (options) => call(airspace, id, options);
  },
];

async function freeAirspace({ airspace, count, ids }) {
  const permitted = await airspace.add({ ...area(60, widthOf(count) / 2, 'ground'), upper: 120, role: 'keep-in' });
  return { include: [permitted], exclude: ids };
}

const CODES = [
  onEachCode(
    'encode',
    (grid, position) => grid.encode(position, 7),
    (_, code) => [...at(code.length, 0), 100],
  ),
  ...['decode', 'parent', 'neighbors', 'toGeoSOT', 'toAnnexC'].map((name) => onEachCode(name)),
  onEachCode('children', undefined, (grid, code) => grid.parent(code, 5)),
  onEachCode('fromGeoSOT', undefined, (grid, code) => grid.toGeoSOT(code)),
  onEachCode('fromAnnexC', undefined, (grid, code) => grid.toAnnexC(code)),
  onCodes(
    'encodeMany',
    (grid, packed) => grid.encodeMany(packed, 7, 3),
    (_, codes) => points(codes.length, 9000),
  ),
  ...['decodeMany', 'compact', 'union', 'intersection', 'difference', 'toGeoSOT64'].map((name) => onCodes(name)),
  onCodes('uncompact', (grid, codes) => grid.uncompact(codes, 7)),
  onCodes('fromGeoSOT64', undefined, (grid, codes) => grid.toGeoSOT64(codes)),
  [
    'parsePositions',
    500,
    'positions',
    ({ grid }, count) => {
      const text = positionsOf(points(count, 9000))
        .map(([lon, lat]) => `${-lat}°S ${-lon}°W`)
        .join('\n');
      return (options) => grid.parsePositions(text, options);
    },
  ],
];

const ZONES = [
  withInput('add', 10_000, 'vertices', (count) => [area(count, 2000)]),
  withInput('add, on the ground', 2000, 'hectares', (size) => [area(400, 70 * Math.sqrt(size), 'ground')]),
  withInput('add, a widened line', 100, 'vertices', (count) => {
    const coordinates = flight(count).positions.map((position) => position.slice(0, 2));
    return [{ ...area(3, 1), geometry: { type: 'LineString', coordinates }, radius: 30 }];
  }),
  withInput('addRoute', 200, 'waypoints', (count) => [flight(count)]),
  withInput('addCells', 5000, 'codes', (count, { grid }) => {
    return [{ codes: codesOf(grid, count), values: listOf(count, (i) => i % 97) }];
  }),
  withInput('addCells, GeoSOT', 5000, 'codes', (count, { grid }) => {
    return [{ geosot: grid.toGeoSOT64(codesOf(grid, count)), colors: listOf(count, (i) => `#a0${100 + (i % 900)}f`) }];
  }),
  ...['geojson', 'kml', 'csv'].map((format) => [
    `load, ${format}`,
    200,
    'buildings',
    ({ airspace }, count) => {
      const bytes = new TextEncoder().encode(town(count, format));
      return (options) => airspace.load(bytes, { ...ON_GROUND, group: 'town', ...options });
    },
  ]),
  inTown('load, a saved combination', 200, async (scene) => {
    await scene.airspace.addCombined(await freeAirspace(scene));
    const saved = await scene.airspace.export('geojson');
    return (options) => scene.airspace.load(saved, { group: 'saved', ...options });
  }),
  inTown('addCombined', 500, async (scene) => {
    const free = await freeAirspace(scene);
    return (options) => scene.airspace.addCombined(free, options);
  }),
  inTown('update, add and remove, for a tenth', 200, ({ airspace, ids, nextTask }) => async (options) => {
    for (const id of ids.slice(0, ids.length / 10)) {
      await airspace.update(id, { upper: 99 }, options);
      airspace.remove(await airspace.add(area(5, 20), options));
      await nextTask();
    }
  }),
  inTown('zones, get and isActive', 500, ({ airspace }) => () => {
    for (const { id } of airspace.zones) airspace.isActive(airspace.get(id).id, new Date(input.START));
  }),
  inTown(
    'export, geojson',
    200,
    ({ airspace }) =>
      (options) =>
        airspace.export('geojson', options),
  ),
  inTown(
    'export, kml',
    200,
    ({ airspace }) =>
      (options) =>
        airspace.export('kml', options),
  ),
];

/** One large zone of each kind, as [kind, size, unit, add]. */
const LARGE_ZONES = [
  ['a polygon', 5000, 'vertices', ({ airspace }, count) => airspace.add(area(count, 2000))],
  ['a corridor', 100, 'waypoints', ({ airspace }, count) => airspace.addRoute(flight(count, 'msl'))],
  ['cells', 1000, 'codes', ({ grid, airspace }, count) => airspace.addCells({ codes: codesOf(grid, count) })],
];

const ON_LARGE_ZONES = LARGE_ZONES.flatMap(([kind, size, unit, add]) =>
  Object.entries({
    count: (airspace, id, options) => airspace.count(id, 7, options),
    volume: (airspace, id, options) => airspace.volume(id, options),
    update: (airspace, id, options) => airspace.update(id, { ...airspace.get(id), ...airspace.get(id).route }, options),
    'export, geojson': (airspace, _, options) => airspace.export('geojson', options),
    'export, kml': (airspace, _, options) => airspace.export('kml', options),
    'load, saved': (airspace, _, options, saved) => airspace.load(saved, { group: 'saved', ...options }),
  }).map(([name, call]) => [
    `${name}, ${kind}`,
    size,
    unit,
    async (scene, count) => {
      const id = await add(scene, count);
      const saved = name.startsWith('load') && (await scene.airspace.export('geojson'));
      return (options) => call(scene.airspace, id, options, saved);
    },
  ]),
);

const QUERIES = [
  ofZone('count', 20_000, 'ellipsoid', (airspace, id, options) => airspace.count(id, 8, options)),
  ofZone('count, on the ground', 100, 'ground', (airspace, id, options) => airspace.count(id, 7, options)),
  ofZone('codes', 3, 'ground', (airspace, id, options) => drain(airspace.codes(id, 7, options))),
  ofZone('codes, compact', 5, 'ground', (airspace, id, options) =>
    drain(airspace.codes(id, 7, { compact: true, ...options })),
  ),
  ofZone('instances', 20, 'ground', (airspace, id, options) => drain(airspace.instances(id, 7, options))),
  ofZone('volume', 1000, 'ground', async (airspace, id, options) => {
    await airspace.update(id, { upper: { height: 400, reference: 'msl' } }, options);
    return airspace.volume(id, options);
  }),
  inTown('count, a combination', 200, async (scene) => {
    const id = await scene.airspace.addCombined(await freeAirspace(scene));
    return (options) => scene.airspace.count(id, 7, options);
  }),
  withInput('toEllipsoid', 5000, 'positions', (count) => [positionsOf(points(count, 3000)), 'ground']),
  inTown('zonesAt, ten for each', 300, ({ airspace, count }) => {
    const positions = positionsOf(points(10 * count, widthOf(count)));
    return () => positions.forEach((position) => airspace.zonesAt(position));
  }),
  inTown('zonesAtMany, fifty for each', 300, ({ airspace, count }) => {
    const packed = points(50 * count, widthOf(count));
    return (options) => airspace.zonesAtMany(packed, 3, options);
  }),
  inTown('checkRoute, a waypoint for ten', 300, ({ airspace, count }) => {
    const route = flight(count / 10);
    return (options) => airspace.checkRoute(route, options);
  }),
  inTown(
    'overlaps',
    300,
    ({ airspace }) =>
      (options) =>
        airspace.overlaps(options),
  ),
  inTown('monitor, an aircraft for ten', 300, ({ airspace, count }) => {
    const positions = points(count / 10, widthOf(count), [20, 120]);
    const traffic = {
      positions,
      ...ON_GROUND,
      velocities: Float32Array.from(positions, (_, i) => (i % 3 < 2 ? (i % 23) - 11 : 0)),
    };
    return (options) => airspace.monitor(traffic, { separation: { horizontal: 50, vertical: 15 }, ...options });
  }),
  withInput('monitor, a crowd', 500, 'aircraft', (count) => [
    { positions: points(count, 60 * Math.sqrt(count)), ...ON_GROUND, velocities: new Float32Array(3 * count).fill(1) },
  ]),
  withInput('checkRoute, a long one', 500, 'waypoints', (count) => [{ ...flight(count, 'msl'), clearance: 75 }]),
  withInput('occupancy', 20, 'waypoints', (count) => [flight(count), 7]),
  inTown('planRoute, across the town', 100, ({ airspace, count }) => {
    const [from, to] = [-1, 1].map((side) => [...at(side * (30 + widthOf(count) / 2), side * 50), 12]);
    const request = { from, to, ...ON_GROUND, lower: 10, upper: 20, horizontalMargin: 5, verticalMargin: 3 };
    return (options) => airspace.planRoute(request, options);
  }),
];

const FLIGHT_PLANS = [
  ...['wpml', 'qgc', 'f3548', 'kml', 'geojson'].map((format) =>
    withInput(`writeRoute, ${format}`, 50, 'waypoints', (count) => [flight(count), format]),
  ),
  ...['wpml', 'qgc', 'kml', 'geojson'].map((format) =>
    withInput(`readRoutes, ${format}`, 100, 'waypoints', async (count, { airspace }) => [
      await airspace.writeRoute(flight(count, 'msl'), format),
    ]),
  ),
  withInput('readRoutes, csv', 200, 'waypoints', (count) => [
    `lon,lat,alt (m AGL)\n${flight(count).positions.join('\n')}`,
  ]),
];

const DRAWING = [
  [
    'readMesh',
    2000,
    'vertices',
    ({ grid }, count) => {
      const file = input.glb(count);
      return (options) => grid.readMesh(file, options);
    },
  ],
  [
    'createLodGroup',
    5000,
    'vertices',
    ({ grid }, count) => {
      const mesh = input.mesh(count);
      return () => grid.createLodGroup({ mesh }).destroy();
    },
  ],
  [
    'setInstances, update and pick',
    5000,
    'instances',
    ({ grid }, count) => {
      const [group, positions, eye] = [
        grid.createLodGroup({ mesh: input.mesh(9) }),
        points(count, 500),
        input.camera(900),
      ];
      const view = group.createView();
      return () => {
        group.setInstances({ positions });
        view.update(eye);
        view.pick({ origin: eye.position, direction: eye.direction });
      };
    },
  ],
  inTown(
    'createView, update until settled, and pickAll',
    300,
    ({ airspace, count, nextTask }) =>
      async ({ signal }) => {
        const [view, eye] = [airspace.createView(), input.camera(widthOf(count))];
        while (!signal?.aborted && !view.update(eye).settled) await nextTask();
        view.pickAll({ origin: eye.position, direction: eye.direction });
        view.destroy();
      },
  ),
];

export const CALLS = [...CODES, ...ZONES, ...ON_LARGE_ZONES, ...QUERIES, ...FLIGHT_PLANS, ...DRAWING];
