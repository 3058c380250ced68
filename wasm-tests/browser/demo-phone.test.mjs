// The demo on a Chinese phone whose browser has no service workers, and the pages beside it.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { hostSite, redShare, shows } from './demo-support.mjs';

let site, page, faults;

before(async () => {
  site = await hostSite();
  const phone = { viewport: { width: 360, height: 600 }, isMobile: true, hasTouch: true, locale: 'zh-CN' };
  ({ page, faults } = await site.newVisitor({ ...phone, permissions: ['clipboard-read', 'clipboard-write'] }));
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(`${site.url}#level=99&cell=nonsense&camera=1,2,x`);
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => site.close());

test('it runs the worker build, speaks Chinese, and ignores a damaged link', async () => {
  await shows(page, '#total', '70,986,038');
  assert.equal(await page.textContent('#build'), 'worker');
  await shows(page, '#caution', '并非真实');
  await redShare(page, (share) => share > 0.03);
  assert.deepEqual(await page.$$eval('[data-text]:empty', (nodes) => nodes.map((node) => node.dataset.text)), []);
});

test('every panel fits the width, in both languages', async () => {
  for (const other of ['English', '中文']) {
    await page.getByRole('button', { name: other }).tap();
    for (const tab of await page.getByRole('tab').all()) {
      await tab.tap();
      const widths = await page
        .locator('html, [role=tabpanel]:visible')
        .evaluateAll((all) => all.map((node) => node.scrollWidth));
      assert.deepEqual(widths, [360, 360], await tab.textContent());
    }
  }
});

test('a link keeps the camera, the settings, the time, what is hidden and the picked cell', async () => {
  const pickedAtMiddle = async () => {
    await page.locator('#map[aria-busy=false]').waitFor();
    await page.locator('#globe').press('Enter');
    await page.locator('#cell').waitFor();
    return page.textContent('#code');
  };
  await page.tap('#tab-view');
  await page.fill('#level', '5');
  await page.tap('#tab-zones');
  await page.getByLabel('显示禁飞区 A').uncheck();
  await page.getByLabel('只显示某一时刻').check();
  await page.getByLabel('日期').fill('2027-03-01');
  await page.getByLabel('时刻', { exact: true }).fill('600');
  await page.locator('#zones .row', { hasText: '禁飞区 C' }).tap();
  const code = await pickedAtMiddle();
  await page.tap('#copy-link');
  await shows(page, '#notice', '链接已复制');
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.goto('about:blank');
  await page.goto(link);
  await shows(page, '#total-caption', '第 5 级');
  await shows(page, '#code', code);
  assert.equal(await page.isChecked('#zones input'), false);
  assert.deepEqual([await page.inputValue('#day'), await page.inputValue('#minute')], ['2027-03-01', '600']);
  await page.tap('#close-cell');
  assert.equal(await pickedAtMiddle(), code);
});

test('a tap opens a card that stays, and that leaves the cell in sight', async () => {
  await page.tap('#close-cell');
  const map = await page.locator('#globe').boundingBox();
  for (const [right, down] of [
    [0.5, 0.5],
    [0.5, 0.63],
  ]) {
    const [x, y] = [map.x + right * map.width, map.y + down * map.height];
    await page.touchscreen.tap(x, y);
    await shows(page, '#cell-facts', '禁飞区 C');
    assert.equal(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).tagName, [x, y]), 'CANVAS');
    await page.tap('#close-cell');
  }
});

test('errors are in Chinese, and the language is remembered', async () => {
  await page.tap('#tab-tools');
  await page.fill('#query', '39.1, 117.12');
  await page.keyboard.press('Enter');
  await shows(page, '#find-error', /^无法将“.*117.12”识别为位置.*先写经度/);
  await page.getByRole('button', { name: 'English' }).tap();
  await page.goto('about:blank');
  await page.goto(site.url);
  await page.getByRole('button', { name: '中文' }).tap();
});

test('the street map is fetched only when it is turned on, and is credited', async () => {
  const tiles = /^https:\/\/tile\.openstreetmap\.org\/\d+\/\d+\/\d+\.png$/;
  const body = await page.screenshot({ clip: { x: 0, y: 0, width: 4, height: 4 } });
  // Before this, a request would have failed, and been a fault.
  await page.route(tiles, (route) => route.fulfill({ body, headers: { 'access-control-allow-origin': '*' } }));
  await page.tap('#tab-view');
  await Promise.all([page.waitForResponse(tiles), page.check('#streets')]);
  await shows(page, '#credits', '© OpenStreetMap contributors');
});

test('every link leads to a page, and the one with an import map draws the zones', async () => {
  for (const href of await page.$$eval('nav a', (links) => links.map((link) => link.href))) {
    assert.ok((await fetch(href)).ok, href);
  }
  await page.goto(`${site.url}examples/modules/`);
  await shows(page, 'p', '并非真实');
  await redShare(page, (share) => share > 0.02);
});
