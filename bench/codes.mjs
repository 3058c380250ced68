import {
  cellToChildren,
  cellToLatLng,
  cellToParent,
  compactCells,
  gridDisk,
  latLngToCell,
  polygonToCells,
  uncompactCells,
} from 'h3-js';
import { loadGrid } from '../dist/index.js';
import { sequence } from './lib/footprints.mjs';
import { asMemory, asRate, inTurn, rowOf, timed } from './lib/measure.mjs';
import { country, sample } from './lib/scenes.mjs';

/** Resolution 13 has cells of about the size of level 7's. */
const RESOLUTION = 13;
const POINTS = 100_000;

const positions = Array.from({ length: POINTS }, (_, i) => [
  110 + 10 * Math.sin(i),
  30 + 10 * Math.cos(3 * i),
  i % 3000,
]);
const coordinates = Float64Array.from(positions.flat());
const cells = positions.map(([lon, lat]) => latLngToCell(lat, lon, RESOLUTION));

/** The cost for each of so many items. */
const each = (count, work) => async () => (await timed(work)) / count;

async function singleCodes(grid) {
  const codes = grid.encodeMany(coordinates, 7, 3);
  const over = (list, call) => () => list.map((item) => call(item));
  const encodeH3 = over(positions, ([lon, lat]) => latLngToCell(lat, lon, RESOLUTION));
  const rows = [];
  for (const [work, ours, against, theirs, target] of [
    ['`encode`, 3D, level 7', over(positions, (at) => grid.encode(at, 7)), 'latLngToCell', encodeH3, 3],
    ['`encodeMany`', () => grid.encodeMany(coordinates, 7, 3), 'latLngToCell', encodeH3, 8],
    ['`decode`', over(codes, (code) => grid.decode(code)), 'cellToLatLng', over(cells, cellToLatLng), 2],
    ['`decodeMany`', () => grid.decodeMany(codes), 'cellToLatLng', over(cells, cellToLatLng), 2],
    [
      '`parent`',
      over(codes, (code) => grid.parent(code)),
      'cellToParent',
      over(cells, (cell) => cellToParent(cell, RESOLUTION - 1)),
      2,
    ],
    [
      '`neighbors`',
      over(codes, (code) => grid.neighbors(code)),
      'gridDisk',
      over(cells, (cell) => gridDisk(cell, 1)),
      2,
    ],
  ]) {
    const costs = await inTurn(each(POINTS, ours), each(POINTS, theirs), 5);
    rows.push(rowOf(work, `h3-js \`${against}\``, costs, { target, show: asRate }));
  }
  return rows;
}

/** Solid blocks of cells with one in a thousand missing, in no order. */
function nearlyFull(all) {
  return all.map((_, i) => all[(i * 7919) % all.length]).filter((_, i) => i % 1000 > 0);
}

async function sets(grid) {
  const block = (level5Cells) => grid.uncompact(grid.children('N050J0047050340').slice(0, level5Cells), 7);
  const [codes, hexagons] = [block(30), cellToChildren(cellToParent(cells[0], RESOLUTION - 6), RESOLUTION)].map(
    nearlyFull,
  );
  const [few, fewHexagons] = [grid.compact(codes), compactCells(hexagons)];
  const rows = [];
  for (const [work, ours, against, theirs, target] of [
    ['`compact`', () => grid.compact(codes), 'compactCells', () => compactCells(hexagons), 4],
    ['`uncompact`', () => grid.uncompact(few, 7), 'uncompactCells', () => uncompactCells(fewHexagons, RESOLUTION), 2],
  ]) {
    const costs = await inTurn(each(codes.length, ours), each(hexagons.length, theirs), 5);
    rows.push(rowOf(work, `h3-js \`${against}\``, costs, { target, show: asRate }));
  }

  const scattered = (count, seed) => {
    const random = sequence(seed);
    const numbers = Float64Array.from(
      { length: 3 * count },
      (_, i) => [117, 39, 0][i % 3] + [0.3, 0.3, 300][i % 3] * random(),
    );
    return grid.encodeMany(numbers, 7, 3);
  };
  const [large, small] = [1e6, 1e5].map((count) => [scattered(count, 1), scattered(count, 2)]);
  for (const name of ['compact', 'union', 'difference']) {
    const [ours, theirs] = [large, small].map(([a, b]) => each(a.length, () => grid[name](a, b)));
    const costs = await inTurn(ours, theirs, 3);
    rows.push(rowOf(`\`${name}\` of a million scattered codes`, 'of 100,000', costs, { target: 0.8, show: asRate }));
  }
  return rows;
}

async function listing(grid) {
  const airspace = grid.createAirspace();
  await airspace.load(sample);
  // One layer, since h3-js has no heights.
  await airspace.update('A', { upper: 7 });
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
  const row = rowOf('`codes()` of one layer of zone A', 'h3-js `polygonToCells`', await inTurn(ours, h3, 3), {
    target: 2,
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
  const rows = [];
  // The rows that only one build has come last: their garbage would be collected in the other's time.
  for (const threading of ['worker', 'pthreads']) {
    const grid = await loadGrid({ threading });
    const found = [...(await singleCodes(grid)), ...(await sets(grid))];
    if (threading === 'pthreads') found.push(...(await listing(grid)), await points(grid));
    rows.push(...found.map((row) => ({ ...row, work: `${row.work}, \`${threading}\`` })));
    grid.destroy();
  }
  return rows;
}
