import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { launchChromium } from '../../scripts/lib/browser.mjs';
import { serve } from '../../scripts/lib/serve.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { samplesOf } from '../fixtures/formats/samples.mjs';
import { collection, feature } from '../fixtures/formats/support.mjs';

const server = await serve(root, { isolated: false });
const browser = await launchChromium();
after(async () => {
  await browser.close();
  server.close();
});

const files = Object.values(samplesOf(2)).map((make) => [...Buffer.from(make())]);

/** The zones at the centre of the second sample zone, for each file. */
async function loadEach({ loadGrid }, files) {
  const grid = await loadGrid({ threads: 1 });
  const counts = [];
  for (const bytes of files) {
    const airspace = grid.createAirspace();
    const zone = () => ({ lower: 0, upper: 120, reference: 'ellipsoid' });
    await airspace.load(new Blob([Uint8Array.from(bytes)]), { zone });
    counts.push(airspace.zonesAt([110.01, 30, 60]).length);
  }
  grid.destroy();
  return counts;
}

async function openPage() {
  const page = await browser.newPage();
  await page.goto(`${server.url}/wasm-tests/browser/stage.html`);
  return page;
}

it('the global script fetches no reader for GeoJSON, and reads every format', async () => {
  const page = await openPage();
  const readers = [];
  page.on('request', (request) => request.url().includes('formats-') && readers.push(request.url()));
  await page.addScriptTag({ url: '/dist/beidou-grid.global.js' });
  const load = (list) => page.evaluate(`(${loadEach})(BeidouGrid, ${JSON.stringify(list)})`);

  await load([[...Buffer.from(JSON.stringify(collection(feature({}))))]]);
  assert.deepEqual(readers, []);
  assert.deepEqual(await load(files), Array(files.length).fill(1));
  assert.notDeepEqual(readers, []);
});

it('a Worker reads every format', async () => {
  const source = `import * as module from '${server.url}/dist/index.js';
    postMessage(await (${loadEach})(module, ${JSON.stringify(files)}).catch(String));`;
  const page = await openPage();
  const counts = await page.evaluate((source) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { type: 'module' });
    return new Promise(
      (resolve) => (worker.onmessage = worker.onerror = ({ data, message }) => resolve(data ?? message)),
    );
  }, source);
  assert.deepEqual(counts, Array(files.length).fill(1));
});
