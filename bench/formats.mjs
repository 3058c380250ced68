// Loading each format, against converting it to GeoJSON with the usual library and loading that.
import { kml } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import { parseZip } from 'shpjs';
import { loadGrid } from '../dist/index.js';
import { samplesOf } from '../wasm-tests/fixtures/formats/samples.mjs';
import { asCount, inTurn, rowOf, timed } from './lib/measure.mjs';

const COUNT = 1000;
const zone = () => ({ lower: 0, upper: 120, reference: 'ellipsoid' });

function fromVertexRows([, ...rows]) {
  const features = new Map();
  for (const [name, lon, lat, lower, upper] of rows) {
    const geometry = features.get(name)?.geometry ?? { type: 'Polygon', coordinates: [[]] };
    if (!features.has(name)) features.set(name, { type: 'Feature', properties: { name, lower, upper }, geometry });
    geometry.coordinates[0].push([lon, lat]);
  }
  return [...features.values()];
}

const CONVERTERS = {
  kml: ['togeojson', (bytes) => kml(new DOMParser().parseFromString(bytes.toString(), 'text/xml'))],
  shapefile: ['shpjs', parseZip],
  'csv of vertices': ['Papa Parse', (bytes) => fromVertexRows(Papa.parse(`${bytes}`, { dynamicTyping: true }).data)],
  xlsx: ['read-excel-file', async (bytes) => fromVertexRows(await readSheet(bytes))],
};

export default async function measure() {
  const grid = await loadGrid();
  async function load(bytes, convert = (same) => same) {
    const airspace = grid.createAirspace();
    const time = await timed(async () => airspace.load(await convert(bytes), { zone }));
    airspace.destroy();
    return time;
  }

  const rows = [];
  const [usual, tenfold] = [samplesOf(COUNT), samplesOf(10 * COUNT)];
  for (const format of Object.keys(usual)) {
    const [small, large] = [usual, tenfold].map((samples) => Buffer.from(samples[format]()));
    const ours = () => load(large);
    const work = `\`load\` of ${asCount(10 * COUNT)} zones, ${format}`;
    rows.push(rowOf(work, 'ten loads of a tenth', await inTurn(ours, async () => 10 * (await load(small)), 3)));
    const [library, convert] = CONVERTERS[format] ?? [];
    if (library) rows.push(rowOf('…', library, await inTurn(ours, () => load(large, convert), 3), { target: 2 }));
  }
  grid.destroy();
  return rows;
}
