// One visit to the demo. Each test goes on from where the one before has left the page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { hostSite, redShare, shows } from './demo-support.mjs';

const grid = await loadGrid();
let site, page, faults;

before(async () => {
  site = await hostSite();
  ({ page, faults } = await site.newVisitor({ timezoneId: 'Asia/Shanghai' }));
  await page.goto(site.url, { waitUntil: 'commit' });
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => site.close());

const tab = (name) => page.getByRole('tab', { name }).click();
const press = (name) => page.getByRole('button', { name, exact: true }).click();
const total = (cells) => shows(page, '#total:not(.counting)', new RegExp(`^${cells.toLocaleString('en')}$`));

async function tool(name) {
  await tab('Tools');
  await page.locator('details:not([open]) summary', { hasText: name }).click();
}

async function drop(name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, typeof content === 'string' ? content : JSON.stringify({ type: 'FeatureCollection', features: content })],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

function square(west, properties) {
  const ring = [0, 1, 1, 0].map((east, i) => [west + east / 500, i < 2 ? 30 : 30.002]);
  return { type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [ring] } };
}

test('it opens on the six zones, and isolates itself to run the pthreads build', async () => {
  await total(70_986_038);
  await shows(page, '#build', 'pthreads');
  await shows(page, '#caution', 'not real restrictions');
  await shows(page, '#draw-calls', /^[1-9]/);
  assert.equal(await page.locator('#zones li').count(), 6);
  await redShare(page, (share) => share > 0.05);
});

test('the time slider hides a zone outside its hours', async () => {
  await page.getByRole('button', { name: 'No-fly zone D' }).click();
  const others = ['A', 'C', 'E'].map((id) => page.getByLabel(`Show No-fly zone ${id}`));
  for (const other of others) await other.uncheck();
  await page.getByLabel('Show what is active').check();
  await page.getByLabel('Time of day').fill(String(23 * 60));
  await redShare(page, (share) => share > 0.05);
  await page.getByLabel('Time of day').fill(String(12 * 60));
  await redShare(page, (share) => share < 0.002);
  await page.getByLabel('Show what is active').uncheck();
  for (const other of others) await other.check();
});

test('a typed position is flown to, and Enter on the map picks what is there', async () => {
  await tab('Tools');
  await page.fill('#query', 'N50J');
  await press('Go');
  await shows(page, '#code', /^N50J$/);
  await page.fill('#query', 'nonsense');
  await press('Go');
  await shows(page, '#find-error', /nonsense/i);

  const code = grid.encode([117.164, 39.103, 200], 7);
  await page.fill('#query', '117.164，39.103 200');
  await press('Go');
  await shows(page, '#code', code);
  await shows(page, '#cell-facts', 'Height-limit zone F');
  await press('Close');
  await shows(page, '#by-level', 'L7');
  await page.keyboard.press('Enter');
  await page.locator('#cell').waitFor();
  const picked = await page.textContent('#code');
  assert.ok([code, ...grid.neighbors(code, { diagonal: true })].includes(picked), picked);
  await page.keyboard.press('Escape');
});

test('a zone is drawn by keyboard, is given heights, and its codes are downloaded', async () => {
  await tool('Draw a zone');
  await press('Draw its outline on the map');
  for (const key of ['Enter', 'ArrowRight', 'ArrowRight', 'Enter', 'ArrowUp', 'ArrowUp', 'Enter']) {
    await page.keyboard.press(key);
  }
  await press('Finish');
  await page.fill('#zone-upper', '-5');
  await press('Add the zone');
  await shows(page, '#zone-error', '-5');
  await page.fill('#zone-upper', '400');
  await press('Add the zone');
  await shows(page, '#total-caption', 'in 7 zones');
  await page.locator('#total:not(.counting)').waitFor();
  const cells = Number((await page.textContent('#total')).replaceAll(',', '')) - 70_986_038;

  await tool('Download');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Download at level 7')]);
  const codes = grid.uncompact(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n'),
    7,
  );
  assert.equal(codes.length, cells);
  assert.ok(codes.some((code) => grid.decode(code).top >= 400));
  assert.equal(await page.$eval('#download-progress', ({ position }) => position), 1);

  await tab('Zones');
  await press('Remove My zone 1');
  await total(70_986_038);
});

test('a route lists its conflicts, and is checked again at another height', async () => {
  await tool('Check a route');
  await press('Try one');
  await shows(page, '#route-result', '3 conflicts');
  const names = () => page.locator('#conflicts b').allTextContents();
  assert.deepEqual(await names(), ['No-fly zone A', 'Height-limit zone F', 'No-fly zone C']);
  await page.fill('#route-height', '400');
  await page.keyboard.press('Enter');
  await shows(page, '#route-result', '2 conflicts');
  assert.deepEqual(await names(), ['No-fly zone A', 'No-fly zone C']);
});

test('a file that is refused leaves the zones as they were', async () => {
  await drop('broken.json', '{ "type": ');
  await shows(page, '#refusal', 'broken.json was not loaded');
  await page.keyboard.press('Escape');
  await total(70_986_038);
});

test('a dropped file is asked about, keeps the limits that it has, and its names stay text', async () => {
  const name = '<img src=x onerror="throw 1">';
  const bare = Array.from({ length: 300 }, (_, i) => square(110.01 + i / 400, { name: `Field ${i}` }));
  const bad = square(110, { lower: 9, upper: 1, reference: 'msl' });
  await drop('fields.geojson', [square(110, { name, lower: 5, upper: 50, reference: 'msl' }), bad, ...bare]);
  await shows(page, '#ask', 'lacks height limits for 300 zones');
  await page.fill('#ask-upper', '90');
  await page.getByLabel('Height of the ground').fill('700');
  await press('Load');
  await shows(page, '#refusal', '1 zone cannot be used');
  await press('Load the rest');

  await shows(page, '#total-caption', 'in 301 zones');
  await shows(page, '#caution', 'Left out: 1 zone');
  await tab('Zones');
  assert.equal(await page.textContent('#zones b'), name);
  assert.equal(await page.textContent('#zones small'), '5–50 m above sea level');
  assert.ok((await page.locator('#zones li').count()) < 100);
  await page.fill('#filter', 'field 299');
  await shows(page, '#zones li:only-child', '0–90 m above ground');
  await page.click('#zones .row');
  await redShare(page, (share) => share > 0.1);
});

test('frame times are measured for the shell and for boxes', async () => {
  await tab('View');
  await page.getByLabel('Finest level').fill('5');
  await tab('Speed');
  await press('Measure on this GPU');
  await shows(page, '#timing-rows tr:nth-child(3)', 'Boxes');
  const rows = await page.$$eval('#timing-rows tr', (all) => all.map((row) => row.innerText));
  assert.match(rows.join('\n'), /^Map alone\t0\t.* ms\nShell\t[1-9].* ms\nBoxes\t[1-9].* ms$/);
  await shows(page, '#gpu', 'SwiftShader');
});

test('the service worker leaves the other examples without isolation', async () => {
  await page.getByRole('link', { name: 'Script tags' }).click();
  await redShare(page, (share) => share > 0.02);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
});
