// The visitor's own zones in the demo. Each test goes on from where the one before has left the page.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, hostSite, redShare, shows } from './demo-support.mjs';

let site, page, faults;

before(async () => {
  site = await hostSite();
  ({ page, faults } = await site.newVisitor({ viewport: { width: 640, height: 460 } }));
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(`${site.url}#scene=file&level=5&camera=8,47,900,0,-40`);
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => site.close());

const { tab, press, tool, clickMap, drop } = actionsOn(() => page);
const limits = () => page.locator('#zones small').allTextContents();
const opened = (name) => shows(page, '#source', name);

function square(west, properties) {
  const ring = [0, 1, 1, 0].map((east, i) => [west + east / 500, i < 2 ? 30 : 30.002]);
  return { type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [ring] } };
}

async function drawZone() {
  await tool('Draw a zone');
  await press('Draw its outline on the map');
  await clickMap([0.4, 0.4], [0.6, 0.4], [0.5, 0.5]);
  await press('Finish');
  await press('Add the zone');
}

async function load() {
  await page.getByLabel('Height of the ground').fill('700');
  await press('Load');
}

test("a link to someone else's file says so, and shows the sample", async () => {
  await shows(page, '#notice', 'not on this device');
  await redShare(page, (share) => share > 0.02);
});

test('a file that is refused is explained in plain words, and leaves the zones as they were', async () => {
  await drop('broken.json', '{\n"type": ');
  await shows(page, '#refusal', 'broken.json was not loaded');
  assert.equal(await page.textContent('#reasons'), 'Line 2: The file is damaged, or cut short.');
  await page.keyboard.press('Escape');
  await shows(page, '#total-caption', 'in 6 zones');
});

test('the dialog fills in only what is missing, and shows reversed limits at the field', async () => {
  const zones = [{ upper: 500 }, {}, { lower: 60 }, { lower: 5, upper: 50, reference: 'msl' }];
  await drop(
    'gaps.geojson',
    zones.map((properties, i) => square(110 + i / 400, properties)),
  );
  await shows(page, '#ask', 'a lower limit for 2 zones, and an upper limit for 2 zones');
  await page.fill('#ask-upper', '-1');
  await load();
  await shows(page, '#ask-error', 'must be above the lower');

  await page.fill('#ask-upper', '40');
  await press('Load');
  await shows(page, '#reasons', 'Zone 3: The lower limit, 60 m, is not below the upper, 40 m.');
  await press('Back');
  await page.fill('#ask-upper', '120');
  await press('Load');
  await opened('gaps.geojson');
  const expected = ['0–500', '0–120', '60–120'].map((metres) => `${metres} m above ground`);
  assert.deepEqual(await limits(), [...expected, '5–50 m above sea level']);
});

test("a lone height needs a choice, and DJI's reading has no top", async () => {
  await drop('dji.geojson', [square(110, { height: 0 }), square(110.01, { height: 120 })]);
  await load();
  assert.equal(await page.locator('#ask[open] [name=height-is]:invalid').count(), 3);
  await page.getByLabel('as in DJI').check();
  await press('Load');
  await opened('dji.geojson');
  assert.deepEqual(await limits(), ['0 m above ground to unlimited', '120 m above ground to unlimited']);
});

test('a drawn zone stays when a file is opened, whose names stay text', async () => {
  await drawZone();
  await shows(page, '#total-caption', 'in 3 zones');

  const name = '<img src=x onerror="throw 1">';
  const named = (name, i) => square(110.01 + i / 400, { name, lower: 0, upper: 90, reference: 'ground' });
  const fields = [name, 'Rīga', ...Array(150).fill('Field')].map(named);
  await drop('fields.geojson', [...fields, square(110, { lower: 9, upper: 1, reference: 'msl' })]);
  await load();
  await shows(page, '#refusal', '1 zone cannot be used');
  await press('Load the rest');
  await shows(page, '#total-caption', 'in 153 zones');
  assert.equal(await page.textContent('#zones b'), name);
  assert.ok((await page.locator('#zones li').count()) < 100);
});

test('the search ignores accents, and says when nothing matches', async () => {
  await page.fill('#filter', 'riga');
  await shows(page, '#zones li:only-child', 'Rīga');
  await press('Remove Rīga');
  await shows(page, '#no-match', 'No zone matches “riga”');
});

test('every zone can be chosen for download, told from its namesakes, and stays chosen', async () => {
  await tool('Download');
  await page.locator('#download-zone option').first().waitFor({ state: 'attached' });
  assert.equal(new Set(await page.locator('#download-zone option').allTextContents()).size, 152);
  const [id] = await page.selectOption('#download-zone', { index: 140 });
  await clickMap([0.5, 0.56], [0.1, 0.3]);
  assert.equal(await page.inputValue('#download-zone'), id);
});

test('a link says what it leaves out, and a reload brings the file and the drawn zone back', async () => {
  await press('Copy a link to this view');
  await shows(page, '#notice', 'It leaves out your file');
  await page.reload();
  await opened('fields.geojson');
  await shows(page, '#total-caption', 'in 152 zones');
  await shows(page, '#caution', 'Left out: 1 zone');
  await page.click('#zones .row');
  await redShare(page, (share) => share > 0.1);

  await page.getByLabel('Six zones').check();
  await tab('Zones');
  await shows(page, '#zones li:nth-child(7)', 'My zone 1');
});

test('a kept file that needed no ground asks for one, once a drawn zone does', async () => {
  await press('Remove My zone 1');
  await drop('level.geojson', [square(110, { lower: 0, upper: 90, reference: 'ellipsoid' })]);
  await opened('level.geojson');
  await page.getByLabel('Six zones').check();
  await opened('Tianjin');
  await drawZone();
  await shows(page, '#total-caption', 'in 7 zones');
  await page.getByLabel('Your file').check();
  await load();
  await opened('level.geojson');
  await shows(page, '#total-caption', 'in 2 zones');
});

test('a file from Baidu is moved to where it belongs, and the next file is not', async () => {
  await press('Remove My zone 1');
  await page.selectOption('#datum', 'bd09');
  for (const [name, found] of [
    ['baidu.geojson', 'None'],
    ['true.geojson', 'Field'],
  ]) {
    await drop(name, [square(110, { name: 'Field', lower: 0, upper: 90, reference: 'ellipsoid' })]);
    await opened(name);
    await tool('Find a cell');
    await page.fill('#query', '110.001, 30.001, 50');
    await press('Go');
    await shows(page, '#cell-facts dd:first-of-type', found);
  }
});
