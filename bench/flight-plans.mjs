// Reading and writing routes, and saving an airspace: against the usual way, and against ten files of a tenth.
import { gpx } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import { loadGrid } from '../dist/index.js';
import * as files from '../wasm-tests/fixtures/formats/flight-plans.mjs';
import { buildingLimits, madeUpCity } from './lib/footprints.mjs';
import { asCount, inTurn, rowOf, timed } from './lib/measure.mjs';

const WAYPOINTS = 500;
const BUILDINGS = 100_000;

/** Back and forth over a field. */
const surveyOf = (count) =>
  Array.from({ length: count }, (_, i) => [
    117.1 + 0.003 * ((i + 1) & 2 ? 1 : 0),
    39.1 + 0.0002 * (i >> 1),
    80 + (i % 7),
  ]);
const itemsOf = (positions) => positions.map((position) => files.item(16, position, position[2]));

const PLANS = {
  wpml: (positions) =>
    files.kmz({ points: positions.map(([lon, lat, executeHeight]) => ({ at: [lon, lat], executeHeight })) }),
  plan: (positions) => files.plan(itemsOf(positions)),
  waypoints: (positions) => files.waypoints(itemsOf(positions)),
  gpx: (positions) => files.gpx('trk', positions),
  kml: (positions) => files.kmlLine(positions, 'absolute'),
  geojson: (positions) => files.geoJsonLine(positions, { reference: 'msl' }),
  csv: (positions) => files.csv('lon,lat,alt (m AMSL)', positions),
};

export default async function measure() {
  const grid = await loadGrid();
  const airspace = grid.createAirspace({ geoid: 0 });
  const [usual, tenfold] = [surveyOf(WAYPOINTS), surveyOf(10 * WAYPOINTS)];
  const rows = [];
  const addGrowth = async (work, [small, large]) =>
    rows.push(
      rowOf(
        work,
        'ten of a tenth',
        await inTurn(
          () => timed(large),
          async () => 10 * (await timed(small)),
          5,
        ),
      ),
    );

  for (const [format, make] of Object.entries(PLANS)) {
    const [small, large] = [make(usual), make(tenfold)];
    const reads = [small, large].map((file) => () => airspace.readRoutes(file));
    await addGrowth(`\`readRoutes\` of ${asCount(10 * WAYPOINTS)} waypoints, ${format}`, reads);
    if (format !== 'gpx') continue;
    const theirs = () => timed(() => gpx(new DOMParser().parseFromString(large, 'text/xml')));
    rows.push(rowOf('…', 'togeojson', await inTurn(() => timed(reads[1]), theirs, 5), { target: 2 }));
  }
  for (const format of ['wpml', 'qgc', 'f3548', 'kml', 'geojson']) {
    const writes = [usual, tenfold].map((positions) => {
      const route = { positions, reference: 'msl', times: positions.map((_, i) => new Date(30_000 * i)) };
      return () => airspace.writeRoute(route, format);
    });
    await addGrowth(`\`writeRoute\` of ${asCount(10 * WAYPOINTS)} waypoints, ${format}`, writes);
  }

  const city = madeUpCity(BUILDINGS);
  const load = async (file, options) => {
    const own = grid.createAirspace();
    return [await timed(() => own.load(file, options)), own];
  };
  async function after(work) {
    const [, own] = await load(city, { zone: buildingLimits });
    const time = await timed(() => work(own));
    own.destroy();
    return time;
  }
  let saved;
  const byHand = ({ zones }) =>
    new Blob([JSON.stringify(zones.map(({ geometry, ...properties }) => ({ type: 'Feature', geometry, properties })))]);
  const exports = await inTurn(
    () => after(async (own) => (saved = await own.export('geojson'))),
    () => after(byHand),
    3,
  );
  rows.push(rowOf(`\`export\` of ${asCount(BUILDINGS)} zones`, '`JSON.stringify` of `zones`', exports));
  const loadOnly = (...given) => load(...given).then(([time, own]) => (own.destroy(), time));
  const loads = await inTurn(
    () => loadOnly(saved),
    () => loadOnly(city, { zone: buildingLimits }),
    3,
  );
  rows.push(rowOf('`load` of that file', 'the file that they came from', loads));
  grid.destroy();
  return rows;
}
