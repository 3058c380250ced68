import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { refusal } from './support.mjs';

const grid = await loadGrid({ threads: 1 });
after(() => grid.destroy());

async function assertReads(text, expected) {
  const positions = await grid.parsePositions(text).catch((error) => assert.fail(`${text}: ${error.message}`));
  const rounded = positions.map((position) => position.map((value) => Number(value.toFixed(9))));
  assert.deepEqual(rounded, expected, text);
}

test('one position reads the same however it is written', async () => {
  const forms = [
    '117.12,39.1',
    ' 117.12 39.1 ',
    '117.12\t39.1\r\n',
    '117.12;39.1',
    '117,12 39,100',
    '(117.12, 39.1)',
    '[[117.12,39.1]]',
    '（１１７．１２，３９．１）',
    '117.12° 39.1°',
    '39.1N 117.12E',
    '39.1° n, 117.12° e',
    '39,1°N 117,12°E',
    'N39.1 E117.12',
    'N 39.1°, E 117.12°',
    'lat: 39.1, lng: 117.12',
    '纬度：39.1\n经度：117.12',
    `39°06'00"N 117°07'12"E`,
    `39° 06' 00'' N, 117° 07' 12'' E`,
    '39°06′00″N 117°07′12″E',
    '39º06’00”N 117˚07’12”E',
    `117°07'12" 39°06'00"`,
    `N39°06' E117°07.2'`,
    `39°06N 117°07'12E`,
    '39:06:00 N 117:07:12 E',
    '39:06 N 117:07.2 E',
    '39 06 00 N 117 07 12 E',
    'N39 06 00 E117 07 12',
    '39-06-00N 117-07-12E',
    '390600N1170712E',
    '390600.00N/1170712.00E',
    'N390600E1170712',
    '3906N 11707.2E',
    '北纬39度06分00秒，东经117度7分12秒',
    '东经117.12度、北纬39.1度。',
    '39°06′北纬 117°07′12″东经',
    '东经117°07′12″E 北纬39°06′N',
  ];
  for (const text of forms) await assertReads(text, [[117.12, 39.1]]);
  for (const text of ['−0.5, −33.75', `-0°30' -33°45'`, '334500S 0003000W', '南纬33.75 西经0.5']) {
    await assertReads(text, [[-0.5, -33.75]]);
  }
});

test('lists are parted by whatever their positions are not', async () => {
  const lists = [
    '117.1,39.1 117.2,39.2',
    '117.1 39.1,117.2 39.2',
    '117.1, 39.1; 117.2, 39.2;',
    '117.1;39.1\n\n117.2;39.2',
    '117.1,39.1,117.2,39.2',
    '117.1 39.1 117.2 39.2',
    '[[117.1,39.1],[117.2,39.2]]',
    '117.1,39.1|117.2,39.2',
    '390600N 1170600E - 391200N 1171200E',
    'N390600E1170600-N391200E1171200',
    '390600N1170600E-391200N1171200E',
    '39.1N 117.1E\nE117.2 N39.2',
    'E117.1 N39.1; 391200N1171200E',
  ];
  for (const text of lists) await assertReads(text, [[117.1, 39.1], [117.2, 39.2]]); // prettier-ignore
  await assertReads(' \n', []);
});

test('a height is metres, or in its own unit', async () => {
  const forms = [
    '117.1,39.1,76.2',
    '117.1 39.1 250 ft',
    '(117.1, 39.1) 76.2米',
    'N39.1 E117.1 76.2',
    '39.1N 117.1E, 76.2m',
  ];
  for (const text of forms) {
    await assertReads(text, [[117.1, 39.1, 76.2]]);
    await assertReads(`${text}; ${text}`, Array(2).fill([117.1, 39.1, 76.2]));
  }
});

test('what reads two ways, or is no position, is refused', async () => {
  const cases = [
    ['8,5 47,3', /decimals/],
    ['8.5,47.3,20.0,8.6,47.4,20.0', /two ways/],
    ['117 12 39 6', /two ways/],
    ['N39 E117 50', /height/],
    ['39.1, 117.2', /longitude is first/],
    ['39N 40N', /longitude and a latitude/],
    ['39.1N 117.2', /longitude and a latitude/],
    ['-39.1S 117E', /sign and a letter/],
    [`39°61'N 117°E`, /0 to 60/],
    [`39.5°30'N 117°E`, /decimals/],
    ['39060N 1170712E', /not on Earth/],
    ['117.1', /two angles/],
    ['117.1.2, 39', /no part/],
    ['117.1-39.1', /no part/],
    ['117.1, 39.1, 120 m AGL', /AGL/],
    ['117.1, 39.1, 5, 120 m', /height/],
    ['a circle round 117.1, 39.1', /circle/],
    [5, /not text/],
  ];
  for (const [text, cause] of cases) {
    await assert.rejects(grid.parsePositions(text), refusal('invalid-position', cause), String(text));
  }
});

test('a long list can be given up', async () => {
  const text = '390600N1170712E\n'.repeat(50_000);
  assert.equal((await grid.parsePositions(text)).length, 50_000);
  await assert.rejects(grid.parsePositions(text.repeat(20), { signal: AbortSignal.timeout(5) }), refusal('aborted'));
});
