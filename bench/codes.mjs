import { latLngToCell, polygonToCells } from 'h3-js';
import { loadGrid } from '../dist/index.js';
import { asMemory, asRate, inTurn, rowOf, timed } from './lib/measure.mjs';
import { country, sample } from './lib/scenes.mjs';

/** Resolution 13 has cells of about the size of level 7's. */
const RESOLUTION = 13;
const POINTS = 200_000;

async function encoding(grid) {
  const positions = Array.from({ length: POINTS }, (_, i) => [
    110 + 10 * Math.sin(i),
    30 + 10 * Math.cos(3 * i),
    i % 3000,
  ]);
  const coordinates = Float64Array.from(positions.flat());
  const each = (work) => async () => (await timed(work)) / POINTS;
  const h3 = each(() => positions.map(([lon, lat]) => latLngToCell(lat, lon, RESOLUTION)));
  const one = each(() => positions.map((position) => grid.encode(position, 7)));
  const many = each(() => grid.encodeMany(coordinates, 7, 3));
  return [
    rowOf('`encode`, 3D, level 7', 'h3-js `latLngToCell`', await inTurn(one, h3), { target: 3, show: asRate }),
    rowOf('`encodeMany`', 'h3-js `latLngToCell`', await inTurn(many, h3), { target: 8, show: asRate }),
  ];
}

async function listing(grid) {
  const airspace = grid.createAirspace();
  await airspace.load(sample);
  let peak = 0;
  const ours = async () => {
    let [codes, batches] = [0, 0];
    const time = await timed(async () => {
      for await (const batch of airspace.codes('A', 7)) {
        codes += batch.length;
        if (batches++ % 64 === 0) peak = Math.max(peak, grid.allocatedBytes);
      }
    });
    return time / codes;
  };
  const h3 = async () => {
    let cells;
    return (
      (await timed(() => (cells = polygonToCells(airspace.get('A').geometry.coordinates, RESOLUTION, true)))) /
      cells.length
    );
  };
  const row = rowOf('`codes()` of zone A', 'h3-js `polygonToCells`', await inTurn(ours, h3, 3), {
    target: 30,
    show: asRate,
  });
  return [row, { work: '… its peak WASM memory', ours: asMemory(peak) }];
}

async function points(grid) {
  const positions = Array.from({ length: 50_000 }, (_, i) => [111 + 9 * Math.sin(i), 31 + 8 * Math.cos(3 * i), 60]);
  const among = async (zones) => {
    const airspace = grid.createAirspace();
    await airspace.load(country(zones));
    return async () => (await timed(() => positions.forEach((at) => airspace.zonesAt(at)))) / positions.length;
  };
  const costs = await inTurn(await among(100_000), await among(1000));
  return rowOf('`zonesAt` among 100,000 zones', 'among 1,000', costs, { target: 1 / 3, show: asRate });
}

export default async function () {
  const grid = await loadGrid();
  return [...(await encoding(grid)), ...(await listing(grid)), await points(grid)];
}
