import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { samplesOf } from '../fixtures/formats/samples.mjs';
import { collection, feature, limits, readAll, readVolumes, withLimits, zipOf } from '../fixtures/formats/support.mjs';
import { Random } from './random.mjs';

const ROUNDS = 200;
const PIECES = [
  ...'0-9.,;:"\'<>/()[]{}&=*°′NE \t\n\0',
  'e999',
  'null',
  '__proto__',
  '<![CDATA[',
  '\xff\xff\xff\x7f',
  '度',
];

const samples = Object.fromEntries(Object.entries(samplesOf(3, 4)).map(([name, make]) => [name, make()]));
const volume = {
  outline_circle: { center: { lng: 1, lat: 2 }, radius: { value: 3, units: 'M' } },
  altitude_upper: { value: 9, reference: 'W84' },
};
const others = {
  arcs: 'AC R\nAN A\nAL SFC\nAH FL50\nV X=39:00:00N 117:00:00E\nDA 2,10,90\nV D=-\nDB 39:01N 117:01E, 39:01N 116:59E\nDC 1',
  lists:
    '名称;坐标;半径\nA;北纬39度6分,东经117度7分12秒 120米;5\nB;"117,39 118,39 118,40";\nC;390600N1170712E - ARC(39N 117E, 8, cw) - 39N 117.2E;',
  f3548: JSON.stringify({ extents: [{ volume, time_end: { value: '2027-01-01T00:00Z' } }] }),
  plan: JSON.stringify({ fileType: 'Plan', geoFence: { polygons: [{ inclusion: false, polygon: [[1, 2], [3, 4]] }], circles: [{}] } }), // prettier-ignore
  schedule: JSON.stringify(
    collection(
      feature({ ...limits, applicability: [{ schedule: [{ day: ['MON'], startTime: '08:00Z', endEvent: 'SS' }] }] }),
    ),
  ),
};

function damaged(bytes, random) {
  const at = Math.floor(random.real(0, bytes.length));
  const [head, piece] = [bytes.subarray(0, at), Buffer.from(random.among(PIECES))];
  const tailFrom = (offset) => bytes.subarray(Math.max(at + Math.floor(offset), 0));
  return Buffer.concat(
    random.among([[head, piece, tailFrom(0)], [head, piece, tailFrom(piece.length)], [head, tailFrom(random.real(-30, 30))]]), // prettier-ignore
  );
}

test('every format gives the same zones', async () => {
  const summaryOf = (zones) =>
    zones.map(({ geometry }) => geometry.coordinates[0].map(([lon, lat]) => `${lon.toFixed(7)} ${lat.toFixed(7)}`));
  const expected = summaryOf(await readAll(samples.wkt, withLimits));
  assert.equal(expected.flat().length, 15);
  for (const [name, data] of Object.entries(samples))
    assert.deepEqual(summaryOf(await readAll(data, withLimits)), expected, name);
});

test('a damaged file is read, or refused with a cause of its own', async () => {
  const random = new Random(18);
  for (const [name, sample] of Object.entries({ ...samples, ...others })) {
    let refusals = 0;
    for (let round = 0; round < ROUNDS; round++) {
      let bytes = Buffer.from(sample);
      // The members of an archive are damaged as often as the archive itself.
      const members = typeof sample !== 'string' && round % 2 && unzipSync(bytes);
      const member = members && random.among(Object.keys(members));
      if (members) bytes = members[member];
      for (let count = 0; count <= round % 3; count++) bytes = damaged(bytes, random);
      try {
        const volumes = await readVolumes(
          members ? zipOf({ ...members, [member]: bytes }, { level: 0 }) : bytes,
          withLimits,
        );
        if (volumes.some(({ fault }) => fault)) refusals++;
      } catch (error) {
        assert.equal(error.name, 'GridError', `${name}, round ${round}: ${error.stack}`);
        assert.ok(error.message.length < 500, error.message);
        refusals++;
      }
    }
    assert.ok(refusals > 0 && refusals < ROUNDS, name);
  }
});
