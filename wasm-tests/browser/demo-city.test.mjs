// The demo's city. It is drawn small and coarse, and stands still, since a software rasteriser draws it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, hostSite, shows } from './demo-support.mjs';

let site, page, faults;

before(async () => {
  site = await hostSite();
  ({ page, faults } = await site.newVisitor({ viewport: { width: 600, height: 400 } }));
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(`${site.url}#scene=city&level=5&edges=false&camera=108.574,30.378,4000,0,-90`);
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => site.close());

const { press, tool, clickMap } = actionsOn(() => page);

async function openPlan(name, content) {
  await tool('Check your own route', 'Fly');
  await page.setInputFiles('#plan-file', { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

test('it has tens of thousands of buildings, and a thousand drones', async () => {
  await shows(page, '#total-caption', /in 2\d,\d{3} zones/);
  await shows(page, '#traffic-summary', /^1,000 drones, [1-9]/);
});

test('two clicks find a route, whose file for the aircraft passes the check', async () => {
  await press('Plan a route');
  await clickMap([0.05, 0.55], [0.8, 0.35]);
  await shows(page, '#route-result', /^No conflict along [\d.]+ km/);
  const found = await page.textContent('#route-result');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save')]);
  assert.equal(download.suggestedFilename(), 'route.kmz');
  await press('Clear');
  await openPlan('route.kmz', readFileSync(await download.path()));
  await shows(page, '#route-result', found);
});

test('a flight plan is asked for the height that it lacks, and its conflicts are named', async () => {
  await openPlan('line.csv', 'lon,lat\n108.62,30.41\n108.69,30.41');
  await shows(page, '#ask-route', 'It has no heights');
  await page.fill('#plan-height', '100');
  await page.selectOption('#plan-reference', 'ground');
  await press('Load');
  await shows(page, '#conflicts li:first-child', 'Airport');
  await shows(page, '#conflicts li:last-child', 'Outside the permitted airspace');
  assert.equal(await page.isVisible('#save-route'), false);
  await press('Clear');
});

test('an alert leads to its drone, which is followed, and can be clicked', async () => {
  const name = await page.textContent('#alerts .breach b');
  await page.click('#alerts .breach button');
  await shows(page, '#drone-facts', /Inside Airport.*110 m above ground/);
  await press('Stop following');
  await page.click('#close-drone');
  await page.locator('#map[aria-busy=false]').waitFor();
  await clickMap([0.5, 0.5]);
  await shows(page, '#drone-name', name);

  const facts = await page.textContent('#drone-facts');
  await press('Play');
  await page.waitForFunction((facts) => document.getElementById('drone-facts').textContent !== facts, facts);
  await press('Pause');
});

test('the free airspace is most of what is permitted', async () => {
  await page.getByLabel('Show the free airspace').check();
  await shows(page, '#free-hint', 'km³');
  const free = Number(/([\d.]+) km³/.exec(await page.textContent('#free-hint'))[1]);
  // A regular 12-gon has three times the square of its radius.
  const permitted = 3 * 6.2 * 4.7 * 0.15;
  assert.ok(free < 0.97 * permitted && free > 0.8 * permitted, `${free} of ${permitted}`);
});
