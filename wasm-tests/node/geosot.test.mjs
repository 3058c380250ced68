import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { Random } from './random.mjs';
import { readCsv, refusal } from './support.mjs';

const grid = await loadGrid({ threading: 'worker', threads: 1 });
after(() => grid.destroy());

/** From cells as iBEST-DB prints them: `code:level`, or `code,height:level`. */
function cellsOf(...texts) {
  const rows = texts.map((text) => text.split(/[,:]/));
  const codes = BigUint64Array.from(rows, (row) => BigInt(row[0]));
  const levels = Uint8Array.from(rows, (row) => row.at(-1));
  return rows[0].length === 3 ? { codes, heights: Uint32Array.from(rows, (row) => row[1]), levels } : { codes, levels };
}

/** The box that some codes fill, if they fill one. */
function boxOf(codes) {
  const cells = codes.map((code) => grid.decode(code));
  const [west, south, bottom] = ['west', 'south', 'bottom'].map((side) => Math.min(...cells.map((cell) => cell[side])));
  const [east, north, top] = ['east', 'north', 'top'].map((side) => Math.max(...cells.map((cell) => cell[side])));
  const size = (box) => (box.east - box.west) * (box.north - box.south) * (box.top - box.bottom || 1);
  const box = { west, south, east, north, bottom, top };
  assert.ok(Math.abs(cells.reduce((sum, cell) => sum + size(cell), 0) / size(box) - 1) < 1e-6);
  return box;
}

it("agrees with the examples of iBEST-DB's manual", () => {
  const place = [116.315222, 39.910278];
  for (const [code, text] of [
    ['N50J47534', '526548078363148288:15'],
    ['N50I06033', '523402976891502592:15'],
    [grid.encode([...place, 10_000], 6), '526548092539895808,704512:20'],
    [grid.encode([28.01, 39.5, 1005 + 1840], 4), '170726255686057984,131072:15'],
  ]) {
    assert.deepEqual(grid.toGeoSOT64([code]), cellsOf(text));
    assert.deepEqual(grid.fromGeoSOT64(cellsOf(text)), [code]);
  }

  const { west, south, east, north, bottom, top } = boxOf(grid.fromGeoSOT64(cellsOf('531496224285523968,0:12')));
  assert.deepEqual(
    [west, south, east, north, bottom].map((degrees) => Math.round(60 * degrees)),
    [6788, 2400, 6796, 2408, 0],
  );
  assert.ok(Math.abs(top - 14_731.5468) < 1e-3);
  // The cells above and below one that stands on the ellipsoid.
  assert.equal(boxOf(grid.fromGeoSOT64(cellsOf('959691132118237184,1048576:12'))).bottom, top);
  assert.equal(boxOf(grid.fromGeoSOT64(cellsOf('959692231629864960,2147483648:12'))).top, 0);
});

it('has the digits of the text form, in every octant', () => {
  const rows = readCsv('vectors.csv').filter((row) => row.geosot);
  const { codes, heights, levels } = grid.toGeoSOT64(rows.map((row) => row.code3d));
  rows.forEach((row, i) => {
    const digits = row.geosot.slice(1);
    assert.deepEqual([codes[i].toString(4).padStart(32, '0'), levels[i]], [digits.padEnd(32, '0'), digits.length]);
    const bits = [...grid.toGeoSOT(row.code3d).slice(2)].map((digit) => digit % 2);
    assert.equal(heights[i], parseInt(bits.join('').padEnd(32, '0'), 2));
  });
  const signed = { codes: new BigInt64Array(codes.buffer), heights: new Int32Array(heights.buffer), levels };
  assert.deepEqual(grid.fromGeoSOT64(signed), grid.compact(rows.map((row) => row.code3d)));
});

it('fills a cell of any level with the fewest of ours, and cuts it short at 60', () => {
  const random = new Random(3);
  for (let round = 0; round < 96; round++) {
    const level = 9 + (round % 24);
    const position = [random.real(-180, 180), random.real(-88, 88), random.real(-2e5, 2e5)].slice(
      0,
      round < 48 ? 2 : 3,
    );
    const cell = grid.toGeoSOT64([grid.encode(position, 10)]);
    cell.codes[0] &= -1n << BigInt(64 - 2 * level);
    if (cell.heights) cell.heights[0] &= -1 << (32 - level);
    cell.levels[0] = level;
    const codes = grid.fromGeoSOT64(cell);
    assert.deepEqual(grid.compact(codes), codes);

    const box = boxOf(codes);
    const [unit, size] = level <= 15 ? [60, Math.min(2 ** (15 - level), 60)] : [3600, 2 ** (21 - level)];
    [box.east - box.west, box.north - box.south].forEach((degrees, axis) => {
      const start = Math.floor(((Math.abs(position[axis]) * unit) % 60) / size) * size;
      assert.ok(Math.abs((degrees * unit) / Math.min(size, 60 - start) - 1) < 1e-5, `${position} ${level}`);
    });
    assert.equal(grid.intersection(codes, [grid.encode(position, 10)]).length, 1);
  }
});

it('names the cell that it refuses', () => {
  const from = (cells) => () => grid.fromGeoSOT64(cells);
  const good = cellsOf('526548078363148288:15');
  assert.throws(from(cellsOf('0:9', '0:8')), refusal('invalid-level', /Cell 1.*level 8/));
  assert.throws(from(cellsOf('0:33')), refusal('invalid-level', /33/));
  assert.throws(from(cellsOf('526548078363148288:12')), refusal('invalid-code', /526548078363148288.*digits after/));
  assert.throws(from(cellsOf(`0,${60 << 17}:15`)), refusal('invalid-code', /0°60′/));
  assert.throws(from(cellsOf(`${0b0010001010000000n << 46n}:9`)), refusal('polar-cap'));
  assert.throws(from({ ...good, codes: [1] }), refusal('invalid-code', /BigUint64Array/));
  assert.throws(from({ ...good, heights: new Uint32Array(2) }), refusal('invalid-code', /2 heights for 1/));
  assert.throws(from({ ...good, height: new Uint32Array(1) }), refusal('invalid-option', /height/));
  assert.throws(() => grid.toGeoSOT64(['N50J47534', 'N50J475']), refusal('invalid-level', /Code 1.*uncompact/));
  assert.throws(() => grid.toGeoSOT64(['N50J47534', 'N050J0047050340']), refusal('mixed-dimensions'));
  assert.deepEqual(grid.fromGeoSOT64(grid.toGeoSOT64([])), []);
});
