// One visit to the demo. Each test goes on from where the one before has left the page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { sample } from '../node/support.mjs';
import { actionsOn, hostSite, redShare, shows } from './demo-support.mjs';

const grid = await loadGrid();
let site, page, faults;

before(async () => {
  site = await hostSite();
  ({ page, faults } = await site.newVisitor({ timezoneId: 'Asia/Shanghai' }));
  await page.goto(site.url, { waitUntil: 'commit' });
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => site.close());

const { tab, press, total, tool, clickMap } = actionsOn(() => page);

test('it opens on the six zones, and isolates itself to run the pthreads build', async () => {
  await total(70_986_038);
  await shows(page, '#build', 'pthreads');
  await shows(page, '#caution', 'not real restrictions');
  await shows(page, '#draw-calls', /^[1-9]/);
  assert.equal(await page.locator('#zones li').count(), 6);
  await redShare(page, (share) => share > 0.05);
});

test('the time slider hides a zone outside its hours, and dims its row', async () => {
  const row = page.locator('#zones li', { hasText: 'No-fly zone D' });
  await row.locator('.row').click();
  assert.equal(await row.locator('.row').getAttribute('aria-current'), 'true');
  assert.match(await row.textContent(), /Daily 18:00–06:00 UTC\+08:00/);
  const others = ['A', 'C', 'E'].map((id) => page.getByLabel(`Show No-fly zone ${id}`));
  for (const other of others) await other.uncheck();
  await page.getByLabel('Show what is active').check();
  await page.getByLabel('Time of day').fill(String(23 * 60));
  await redShare(page, (share) => share > 0.05);
  await shows(page, '#zones li.inactive', 'zone B');
  await page.getByLabel('Time of day').fill(String(12 * 60));
  await redShare(page, (share) => share < 0.002);
  await shows(page, '#zones li.inactive', 'zone D');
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

  for (const [query, position] of [
    ['117.12°E, 39.1°N', [117.12, 39.1]],
    ['39°07′30″N 117°15′00″E', [117.25, 39.125]],
  ]) {
    await page.fill('#query', query);
    await press('Go');
    await shows(page, '#code', grid.encode(position, 7));
  }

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
  await page.locator('#zones li:last-child .row span', { hasText: /\d/ }).waitFor({ state: 'attached' });
  const cells = Number((await page.textContent('#zones li:last-child .row span')).replaceAll(',', ''));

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
  await tool('Check your own route', 'Fly');
  await page.fill('#route-height', '150');
  await press('Try one');
  await shows(page, '#route-result', '3 conflicts');
  const names = () => page.locator('#conflicts b').allTextContents();
  assert.deepEqual(await names(), ['No-fly zone A', 'Height-limit zone F', 'No-fly zone C']);
  await page.fill('#route-height', '400');
  await page.keyboard.press('Enter');
  await shows(page, '#route-result', '2 conflicts');
  assert.deepEqual(await names(), ['No-fly zone A', 'No-fly zone C']);
});

test('a point on the route is in no zone', async () => {
  await tool('Find a cell');
  await page.fill('#query', '117.215, 39.114, 400');
  await press('Go');
  await shows(page, '#code', grid.encode([117.215, 39.114, 400], 7));
  assert.equal(await page.textContent('#cell-facts dd'), 'None');
});

test('after a click on the map, the keys act on it', async () => {
  await page.click('#close-cell');
  await press('Show all zones');
  await tab('Zones');
  await page.click('#zones .row');
  await page.locator('#map[aria-busy=false]').waitFor();
  await clickMap([0.5, 0.5]);
  await shows(page, '#cell-facts', 'zone A');
  await page.keyboard.press('Escape');
  await page.locator('#cell').waitFor({ state: 'hidden' });
  const before = page.url();
  await page.keyboard.press('ArrowLeft');
  await page.waitForURL((url) => url.href !== before);
});

test('at a coarse level, shared cells count once, and the camera steps out of them', async () => {
  const airspace = grid.createAirspace();
  const codes = [];
  for (const id of (await airspace.load(sample)).added)
    for await (const batch of airspace.codes(id, 2)) codes.push(...batch);
  assert.ok(new Set(codes).size < codes.length);
  await tab('View');
  await page.getByLabel('Finest level').fill('2');
  await total(new Set(codes).size);
  await page.waitForURL((url) => /camera=[^,]*,[^,]*,\d{6}/.test(url.hash));
  await page.getByLabel('Finest level').fill('7');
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
