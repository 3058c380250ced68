import assert from 'node:assert/strict';
import { it } from 'node:test';
import { onBothBuilds, readCsv, refusal } from './support.mjs';

const vectors = readCsv('vectors.csv');

await onBothBuilds((grid) => {
  it('encodes and decodes all 600 vectors', () => {
    assert.equal(vectors.length, 600);
    for (const row of vectors) {
      const [lon, lat, height, level] = [row.lon, row.lat, row.height, row.level].map(Number);
      assert.equal(grid.encode([lon, lat], level), row.code2d);
      assert.equal(grid.encode([lon, lat, height], level), row.code3d);
      const { bottom, top, ...flat } = grid.decode(` ${row.code3d.toLowerCase()}\n`);
      const sides = { west: +row.west, south: +row.south, east: +row.east, north: +row.north };
      assert.deepEqual(flat, { code: row.code3d, level, ...sides });
      assert.deepEqual(grid.decode(row.code2d), { code: row.code2d, level, ...sides });
      assert.ok(Math.abs(bottom - row.bottom) <= 1e-9 + 1e-14 * Math.abs(bottom));
      assert.ok(Math.abs(top - row.top) <= 1e-9 + 1e-14 * Math.abs(top));
      if (row.geosot) assert.equal(grid.toGeoSOT(row.code2d), row.geosot);
    }
  });

  it('encodes many as it encodes one', () => {
    const positions = Array.from({ length: 10_000 }, (_, i) => [170 * Math.sin(i), 80 * Math.cos(7 * i), i - 500]);
    for (const dimensions of [2, 3]) {
      const some = positions.map((position) => position.slice(0, dimensions));
      const expected = some.map((position) => grid.encode(position, 7));
      assert.deepEqual(grid.encodeMany(Float64Array.from(some.flat()), 7, dimensions), expected);
    }
    assert.deepEqual(grid.encodeMany(new Float64Array(), 7, 3), []);
  });

  it('decodes many as it decodes one', () => {
    const codes = Array.from({ length: 9000 }, (_, i) => vectors[i % 600][i % 7 ? 'code3d' : 'code2d']);
    const expected = codes.flatMap((code) => {
      const { west, south, east, north, bottom = NaN, top = NaN } = grid.decode(code);
      return [west, south, east, north, bottom, top];
    });
    assert.deepEqual(grid.decodeMany(codes), Float64Array.from(expected));
    assert.deepEqual(grid.decodeMany([]), new Float64Array());
    assert.throws(() => grid.decodeMany(codes.with(8200, 'N50Z')), refusal('invalid-code', /Code 8200.*N50Z/));
  });

  it('reads a code among its neighbours as it reads it alone, whatever is wrong with it', () => {
    const outcome = (call) => {
      try {
        return call();
      } catch (error) {
        return `${error.code} ${error.details.column}`;
      }
    };
    for (const [i, { code2d, code3d }] of vectors.slice(0, 40).entries()) {
      const code = i % 2 ? code2d : code3d;
      const root = grid.parent(code, 1);
      for (let at = 0; at <= code.length; at++) {
        for (const put of ['', '0', '7', '8', 'b', 'E', 'F', ' ', '000']) {
          const given = code.slice(0, at) + put + code.slice(put ? at + 1 : Infinity);
          const alone = outcome(() => grid.decodeMany([given]));
          const among = outcome(() => grid.decodeMany([root, given, ...Array(8).fill(root)]).slice(6, 12));
          assert.deepEqual(among, alone, given);
        }
      }
    }
  });

  it('writes each of the vectors in a list as it is', () => {
    for (const name of ['code2d', 'code3d']) {
      for (const row of vectors) assert.deepEqual(grid.compact(Array(12).fill(row[name])), [row[name]]);
    }
  });

  it('answers in capitals, whatever the case and the spaces of what it is given', () => {
    const code = 'N050J0047050340D9011345';
    for (const given of [code.toLowerCase(), `\u3000${code}\u00a0`]) {
      assert.deepEqual(grid.decode(given), grid.decode(code));
      assert.equal(grid.parent(given, 5), 'N050J0047050340D90');
      assert.deepEqual(grid.neighbors(given), grid.neighbors(code));
      assert.deepEqual(grid.compact([given]), [code]);
    }
  });

  it('sorts a large set as text sorts', () => {
    const positions = Float64Array.from({ length: 30_000 }, (_, i) => [170, 80, 900][i % 3] * Math.sin(i * i));
    const codes = grid.encodeMany(positions, 10, 3);
    assert.deepEqual(grid.compact(codes), codes.toSorted());
  });

  it('walks the hierarchy, and combines sets', () => {
    const code = grid.encode([116.3, 39.9, 2500], 6);
    const children = grid.children(code);
    assert.equal(children.length, 512);
    assert.equal(grid.parent(children[77]), code);
    assert.equal(grid.parent(code, 1), 'N050J00');
    assert.equal(grid.neighbors(code).length, 6);
    assert.equal(grid.neighbors(code, { diagonal: true }).length, 26);
    assert.deepEqual(grid.compact(new Set(children)), [code]);
    assert.deepEqual(grid.uncompact([code], 7), children);
    assert.deepEqual(grid.difference([code], children.slice(1)), [children[0]]);
    assert.deepEqual(grid.union(children.slice(0, 300), children.slice(200)), [code]);
    assert.deepEqual(grid.intersection([code], [children[5], 'N001A00']), [children[5]]);
    assert.notEqual(grid.toAnnexC(code), code);
    assert.equal(grid.fromAnnexC(grid.toAnnexC(code)), code);
    assert.equal(grid.fromGeoSOT(grid.toGeoSOT(code)), code);
  });

  it('names the value that it refuses', () => {
    assert.throws(() => grid.encode([NaN, 0], 5), refusal('invalid-position', /NaN/));
    assert.throws(() => grid.encode([39.9, 116.3], 5), refusal('invalid-position', /116\.3.*swapped/));
    assert.throws(() => grid.encode(['116', 39], 5), refusal('invalid-position', /"116"/));
    assert.throws(() => grid.encode([116, 39, null], 5), refusal('invalid-position', /null/));
    assert.throws(() => grid.encode(undefined, 5), refusal('invalid-position'));
    assert.throws(() => grid.encode([0, 88], 5), refusal('polar-cap', /88/));
    assert.throws(() => grid.encode([0, 0], 11), refusal('invalid-level', /11/));
    assert.throws(() => grid.encode([0, 0], '7'), refusal('invalid-level', /"7"/));
    assert.throws(() => grid.decode('N50Z'), refusal('invalid-code', /N50Z/));
    assert.throws(() => grid.decode(42), refusal('invalid-code', /42/));
    // Its last letter's low byte is that of a J.
    assert.throws(() => grid.decode('N50\u014a'), refusal('invalid-code', /character 4 is not an ASCII/));
    assert.throws(() => grid.decode('N'.repeat(1e6)), refusal('invalid-code'));
    assert.throws(() => grid.compact(['N50J\0N51J', 'N52J']), refusal('invalid-code'));
    assert.throws(() => grid.compact(['N50J', null]), refusal('invalid-code', /Code 1: null/));
    assert.throws(() => grid.neighbors('N50J', { diagonals: true }), refusal('invalid-option', /diagonals/));
    assert.throws(() => grid.compact('N50J'), refusal('invalid-code', /list/));
    assert.throws(() => grid.uncompact(['N050J00'], 7), refusal('too-large'));
    assert.throws(() => grid.encodeMany(new Float64Array(4), 7, 3), refusal('invalid-position', /4 numbers/));
    assert.throws(() => grid.encodeMany(new BigInt64Array(2), 7, 2), refusal('invalid-position', /Float64Array/));
    const many = new Float64Array(20_000).fill(NaN, 19_998);
    assert.throws(() => grid.encodeMany(many, 7, 2), refusal('invalid-position', /Position 9999/));
  });
});
