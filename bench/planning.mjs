import { loadGrid } from '../dist/index.js';
import { realBytes, sequence } from './lib/footprints.mjs';
import { asMemory, inTurn, rounded, rowOf, timed } from './lib/measure.mjs';
import { Voxels } from './lib/voxels.mjs';

const MARGIN = 10;
const BANDS = [
  [30, 120],
  [20, 60],
];
const TUNED = { isTuned: true };
const ROUTES = Number(process.env.BDG_ROUTES ?? 6);

const hills = (lon, lat) => 200 + 60 * Math.sin(280 * lon) * Math.cos(330 * lat) + 15 * Math.sin(700 * lon + 900 * lat);

/** Streets on a turned grid, between blocks of 70 m that grow taller towards a few centres. */
function cityInHills(name, east, north) {
  const random = sequence(7);
  const [cos, sin] = [Math.cos(0.4), Math.sin(0.4)];
  const buildings = [];
  const reach = Math.hypot(east, north) / 70;
  for (let row = -Math.ceil(reach); row < reach; row++) {
    for (let column = 0; column < reach; column++) {
      const at = (u, v) => [70 * ((column + u) * cos - (row + v) * sin), 70 * ((column + u) * sin + (row + v) * cos)];
      const [x, y] = at(0, 0);
      if (x < 0 || x > east || y < 0 || y > north) continue;
      const [u, v] = [0.3 + 0.45 * random(), 0.3 + 0.45 * random()];
      const ring = [at(0, 0), at(u, 0), at(u, v), at(0, v), at(0, 0)].map(([a, b]) => [
        117 + a / 86_600,
        39 + b / 111_000,
      ]);
      const downtown = (Math.sin(x / 700) * Math.sin(y / 600)) ** 2;
      buildings.push({ ring, bottom: 0, top: Math.round(8 + (50 + 200 * downtown) * random() ** 3) });
    }
  }
  return { name, buildings, bounds: [117, 39, 117 + east / 86_600, 39 + north / 111_000], groundAt: hills };
}

function newYork() {
  const bytes = realBytes('more/us-new-york-buildings.geojson.gz');
  if (!bytes) return undefined;
  const buildings = JSON.parse(bytes).features.flatMap(
    ({ geometry, properties: { height, min_height: bottom = 0 } }) =>
      bottom < height ? [{ ring: geometry.coordinates[0], bottom, top: height }] : [],
  );
  return { name: 'New York', buildings, bounds: [-74.03, 40.698, -73.95, 40.8], groundAt: () => 0 };
}

/** The ground has been fetched, as it has for the voxels. */
async function airspaceOf(grid, { buildings, groundAt }) {
  const height = (lonLat) =>
    Float64Array.from({ length: lonLat.length / 2 }, (_, i) => hills(lonLat[2 * i], lonLat[2 * i + 1]));
  const airspace = grid.createAirspace({
    ground: { height: groundAt === hills ? height : 0, reference: 'ellipsoid' },
    geoid: 0,
  });
  const features = buildings.map(({ ring, bottom, top }) => ({
    type: 'Feature',
    properties: { bottom, top },
    geometry: { type: 'Polygon', coordinates: [ring] },
  }));
  await airspace.load(JSON.stringify({ type: 'FeatureCollection', features }), {
    zone: ({ bottom, top }) => ({ lower: bottom, upper: top, reference: 'ground' }),
    skipInvalid: true,
  });
  return airspace;
}

const requestOf = ([from, to], [lower, upper]) => ({
  from,
  to,
  reference: 'ellipsoid',
  lower: { height: lower, reference: 'ground' },
  upper: { height: upper, reference: 'ground' },
  horizontalMargin: MARGIN,
  verticalMargin: MARGIN,
});

function lengthOf(positions, [sx, sy]) {
  let sum = 0;
  for (const [i, [lon, lat, height]] of positions.slice(1).entries()) {
    const from = positions[i];
    sum += Math.hypot((lon - from[0]) * 14_400 * sx, (lat - from[1]) * 14_400 * sy, height - from[2]);
  }
  return sum;
}

/** Pairs of free voxels 2 to 8 km apart, with a way between them. Each is near a building. */
function pairsIn(voxels, { buildings, groundAt }, [lower, upper]) {
  const random = sequence(Number(process.env.BDG_SEED ?? 11) + lower);
  const place = () => {
    const [lon, lat] = buildings[Math.floor(random() * buildings.length)].ring[0];
    return voxels.indexOf([lon + 4e-4, lat, groundAt(lon, lat) + lower + (upper - lower) * random()]);
  };
  const pairs = [];
  while (pairs.length < ROUTES) {
    const ends = [place(), place()];
    const pair = ends.map((index) => voxels.centreOf(index));
    const metres = lengthOf(pair, voxels.size);
    if (ends.every((index) => voxels.isFree[index]) && metres > 2000 && metres < 8000 && voxels.search(...pair, TUNED))
      pairs.push(pair);
  }
  return pairs;
}

async function compare(grid, city, band) {
  const voxels = new Voxels(city.buildings, city.bounds, {
    lower: band[0],
    upper: band[1],
    margin: MARGIN,
    groundAt: city.groundAt,
  });
  const pairs = pairsIn(voxels, city, band);
  let routes, paths;
  const ours = async () => {
    const airspace = await airspaceOf(grid, city);
    routes = [];
    const time = await timed(async () => {
      for (const pair of pairs) routes.push((await airspace.planRoute(requestOf(pair, band))).positions);
    });
    airspace.destroy();
    return time;
  };
  const theirs = (options) => timed(() => (paths = pairs.map((pair) => voxels.search(...pair, options))));
  const tunedTimes = await inTurn(ours, () => theirs(TUNED), 2);
  const times = [[await ours(), await theirs()]];
  const ratiosTo = (others) => others.map((path, i) => lengthOf(path, voxels.size) / lengthOf(routes[i], voxels.size));
  const anyAngle = ratiosTo(pairs.map((pair) => voxels.search(...pair, { isAnyAngle: true })));
  const work = `${city.name}, ${band.join('–')} m`;
  const legs = `${rounded(routes.reduce((sum, route) => sum + route.length - 1, 0) / ROUTES)} legs`;
  return [
    rowOf(`${work}: ${ROUTES} plans`, 'A* on ready voxels', times, { target: 10 }),
    rowOf(`${work}: the same`, 'A* led by the distance on the lattice', tunedTimes, { target: 2 }),
    { work: `${work}: length, at worst`, ours: legs, against: 'A*', ratios: [Math.min(...ratiosTo(paths))], target: 1 },
    {
      work: `${work}: length, on average`,
      ours: legs,
      against: 'Theta*',
      ratios: [anyAngle.reduce((a, b) => a + b) / ROUTES],
      target: 0.99,
    },
  ];
}

/** Along a city that is 80 km long. The short routes are its tenths. */
async function scaling(grid, band) {
  const airspace = await airspaceOf(grid, cityInHills('', 81_000, 3000));
  const stops = [];
  for (let lon = 117.005; stops.length <= 10; lon += 8000 / 86_600) {
    let lat = 39.013;
    while (
      (
        await airspace.checkRoute({
          positions: [0, 0].map(() => [lon, lat, band[1] - 10]),
          reference: 'ground',
          horizontalMargin: 15,
          verticalMargin: 15,
        })
      ).length > 0
    )
      lat += 1e-4;
    stops.push([lon, lat, hills(lon, lat) + band[1] - 10]);
  }
  const before = grid.allocatedBytes;
  let most = 0;
  const plan = (from, to) =>
    airspace.planRoute(requestOf([from, to], band), {
      onProgress: () => (most = Math.max(most, grid.allocatedBytes - before)),
    });
  const short = async () => {
    for (let i = 0; i < 10; i++) await plan(stops[i], stops[i + 1]);
  };
  const times = await inTurn(
    () => timed(() => plan(stops[0], stops[10])),
    () => timed(short),
    3,
  );
  airspace.destroy();
  const work = `80 km of city in hills, ${band.join('–')} m`;
  return [
    rowOf(work, 'ten routes of 8 km', times, { target: 1 }),
    rowOf(`${work}: memory`, 'the limit', [[most, 200e6]], { target: 1, show: asMemory }),
  ];
}

export default async function measure() {
  const grid = await loadGrid({ threads: 1 });
  const rows = [];
  for (const city of [newYork(), cityInHills('A city in hills', 6500, 6000)].filter(Boolean)) {
    for (const band of BANDS) rows.push(...(await compare(grid, city, band)));
  }
  for (const band of BANDS) rows.push(...(await scaling(grid, band)));
  grid.destroy();
  return rows;
}
