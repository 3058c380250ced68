// What hills cost beside level ground, and how work on routes grows with its input.
import { loadGrid } from '../dist/index.js';
import { madeUpCity, sequence } from './lib/footprints.mjs';
import { asRate, inTurn, rowOf, timed } from './lib/measure.mjs';

const BUILDINGS = 100_000;
const POINTS = 200_000;

/** @param {number} lon @param {number} lat */
const hills = (lon, lat) => 400 + 100 * Math.sin(540 * lon) * Math.cos(690 * lat);

/** @typedef {Awaited<ReturnType<typeof loadGrid>>} Grid */

/**
 * The city, and the milliseconds that it took to load, the model's own aside.
 * @param {Grid} grid @param {Uint8Array} bytes @param {boolean} isHilly
 */
async function cityOn(grid, bytes, isHilly) {
  let inModel = 0;
  /** @param {Float64Array} lonLat */
  const model = (lonLat) => {
    inModel -= performance.now();
    const heights = new Float64Array(lonLat.length / 2).map((_, i) => hills(lonLat[2 * i], lonLat[2 * i + 1]));
    inModel += performance.now();
    return heights;
  };
  const airspace = grid.createAirspace({ ground: { height: isHilly ? model : 400, reference: 'ellipsoid' } });
  const time = await timed(() =>
    airspace.load(bytes, { zone: ({ height }) => ({ lower: 0, upper: Number(height), reference: 'ground' }) }),
  );
  return { airspace, time: time - inModel };
}

/** @param {Grid} grid */
async function cityRows(grid) {
  const bytes = madeUpCity(BUILDINGS);
  const loadOn = (/** @type {boolean} */ isHilly) => async () => {
    const { airspace, time } = await cityOn(grid, bytes, isHilly);
    airspace.destroy();
    return time;
  };
  const loads = await inTurn(loadOn(true), loadOn(false), 5);

  const askOn = async (/** @type {boolean} */ isHilly) => {
    const { airspace } = await cityOn(grid, bytes, isHilly);
    const random = sequence(5);
    /** @type {[number, number, number][]} */
    const points = Array.from({ length: POINTS }, () => {
      const [lon, lat] = [117 + 0.145 * random(), 39 + 0.113 * random()];
      return [lon, lat, (isHilly ? hills(lon, lat) : 400) + 30 * random()];
    });
    return async () => (await timed(() => points.forEach((point) => airspace.zonesAt(point)))) / POINTS;
  };
  const queries = await inTurn(await askOn(true), await askOn(false), 5);
  return [
    rowOf('`load` of 100,000 buildings on hills', 'on level ground', loads, { target: 1 / 1.5 }),
    rowOf('`zonesAt` among them', 'on level ground', queries, { target: 1 / 1.5, show: asRate }),
  ];
}

/** @param {Grid} grid */
async function routeRow(grid) {
  const checkOf = async (/** @type {number} */ size) => {
    /** @type {import('../dist/index.js').Route} */
    const route = {
      positions: Array.from({ length: size }, (_, i) => [
        117 + 1e-3 * Math.cos(i / 5),
        39 + 1e-3 * Math.sin(i / 5),
        100,
      ]),
      reference: 'ellipsoid',
      horizontalMargin: 20,
      verticalMargin: 10,
    };
    const airspace = grid.createAirspace();
    await airspace.addRoute(route);
    return async () => (await timed(() => airspace.checkRoute(route))) / size;
  };
  const costs = await inTurn(await checkOf(3000), await checkOf(300));
  return rowOf('`checkRoute` of 3,000 positions round one place, against its own corridor', '300 of them', costs, {
    target: 0.8,
    show: asRate,
  });
}

export default async function measure() {
  const grid = await loadGrid();
  const rows = [...(await cityRows(grid)), await routeRow(grid)];
  grid.destroy();
  return rows;
}
