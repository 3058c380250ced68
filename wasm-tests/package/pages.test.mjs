// The ways of use that need no bundler, and what can go wrong in loading.
import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it } from 'node:test';
import { project, write } from './project.mjs';
import {
  BROWSERS,
  checkPage,
  checkUndrivenPage,
  files,
  host,
  hostCdn,
  html,
  ISOLATED,
  module,
  script,
  under,
  visit,
} from './support.mjs';

/** As docs/install.md gives it. The rest of `default-src` stays shut. */
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";
const DIST = './node_modules/beidou-grid-wasm/dist';

/** Answers for the two builds in place of the server, while it is set. */
let forBuilds;
const app = files(project);
const answer = (request, response) =>
  ((/[./](pthreads|worker)[.-]/.test(request.url) && forBuilds) || app)(request, response);
const site = await host(under({ 'sub-path': answer }));
const cdn = await hostCdn();
const urlOf = (page) => `${site.url}/sub-path/${page}.html`;
after(() => [site, cdn].forEach((server) => server.close()));

for (const cesium of ['cesium', 'cesium-oldest']) {
  const tags = [`${cdn.url}/${cesium}/Cesium.js`, `${cdn.url}/grid/dist/beidou-grid.global.js`].map(script);
  write(`tags-${cesium}.html`, html(...tags, module('global.js')));
}
const imports = { 'beidou-grid-wasm': `${DIST}/index.js` };
for (const entry of ['cesium', 'viewer']) imports[`beidou-grid-wasm/${entry}`] = `${DIST}/${entry}.js`;
const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
write('map.html', html(importMap, script(`${cdn.url}/cesium-oldest/Cesium.js`), module('modules.js')));
write('own-worker.html', html(module('own-worker.js')));
// Neither has an inline script, or an icon, so they suit any policy.
write('bare-global.html', html(script(`${DIST}/beidou-grid.global.js`), module('global.js')));
write('bare-module.js', `import * as core from '${DIST}/index.js'; globalThis.BeidouGrid = core;`);
write('bare-module.html', html(module('bare-module.js')));

/** In the page. */
const failureOfLoad = (options) =>
  BeidouGrid.loadGrid(options).then(
    () => 'It loaded.',
    (error) => `${error instanceof BeidouGrid.GridError && error.code}: ${error.message}`,
  );

describe('WebKit', { timeout: 600_000 }, () => {
  let browser;
  before(async () => (browser = await BROWSERS.WebKit()));
  after(() => browser?.close());

  it('script tags from another origin, on a plain page', () => checkPage(browser, urlOf('tags-cesium'), 'worker'));

  it('an import map, on an isolated page, which may have no SharedArrayBuffer', async () => {
    site.headers = ISOLATED;
    const features = () => [crossOriginIsolated, 'SharedArrayBuffer' in globalThis];
    const [isIsolated, canShare] = await visit(browser, urlOf('bare-module'), (page) => page.evaluate(features));
    assert.ok(isIsolated);
    await checkPage(browser, urlOf('map'), canShare ? 'pthreads' : 'worker', ['generate', 'viewer']);
  });
});

for (const name of ['Chromium', 'Firefox']) {
  describe(name, { timeout: 600_000 }, () => {
    let browser;
    before(async () => (browser = await BROWSERS[name]()));
    after(() => browser?.close());
    beforeEach(() => {
      site.headers = {};
      forBuilds = undefined;
    });
    const failureOn = (page, options) => visit(browser, urlOf(page), (tab) => tab.evaluate(failureOfLoad, options));

    // Between them, the two browsers try each version of Cesium with each build.
    const [onPlain, onIsolated] = name === 'Chromium' ? ['cesium', 'cesium-oldest'] : ['cesium-oldest', 'cesium'];

    it(`script tags from another origin, on a plain page, with ${onPlain}`, () =>
      checkPage(browser, urlOf(`tags-${onPlain}`), 'worker', ['generate', 'cesium', 'viewer']));

    it(`script tags from another origin, on an isolated page, with ${onIsolated}`, () => {
      site.headers = ISOLATED;
      return checkPage(browser, urlOf(`tags-${onIsolated}`), 'pthreads', ['generate', 'cesium']);
    });

    it('an import map, under a sub-path', () => checkPage(browser, urlOf('map'), 'worker'));

    for (const [threading, headers] of Object.entries({ worker: {}, pthreads: ISOLATED })) {
      it(`${threading}: inside the user's own Worker`, () => {
        site.headers = headers;
        if (name === 'Firefox') return checkUndrivenPage(browser, urlOf('own-worker'), threading);
        return checkPage(browser, urlOf('own-worker'), threading, ['generate']);
      });

      it(`${threading}: runs under the smallest policy, and names each thing that a smaller one lacks`, async () => {
        const setPolicy = (policy) => (site.headers = { ...headers, 'Content-Security-Policy': policy });
        setPolicy(`${POLICY}; img-src data:`); // For the page's own icon.
        const steps = threading === 'worker' ? ['generate', 'geoid', 'viewer'] : ['generate'];
        await checkPage(browser, urlOf('bare-global'), threading, steps);
        setPolicy(POLICY.replace("'wasm-unsafe-eval'", ''));
        assert.match(await failureOn('bare-module'), /^blocked: WebAssembly.*'wasm-unsafe-eval'/);
        setPolicy(POLICY.replace('blob:', "'self'"));
        assert.match(await failureOn('bare-module'), /^blocked: A worker.*blob: to its worker-src/);
      });

      it(`${threading}: notices a worker that is ended with no event`, async () => {
        site.headers = headers;
        const outcome = await visit(browser, urlOf('bare-module'), (page) => page.evaluate(streamPastDeath));
        assert.equal(outcome, threading === 'worker' ? 36 * 36 * 16 : 'worker-lost');
      });
    }

    for (const page of ['bare-global', 'bare-module']) {
      it(`${page}: names a file that is missing, or has index.html in its place, or never comes`, async () => {
        const named = /^missing-file: .*dist\/.*worker.*index\.html/;
        forBuilds = (request, response) => response.writeHead(404).end();
        assert.match(await failureOn(page), named);
        forBuilds = (request, response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end(html());
        assert.match(await failureOn(page), named);
        forBuilds = () => {};
        assert.match(await failureOn(page, { timeout: 250 }), /^timeout: .*250 ms.*not arrived/);
      });
    }

    it('refuses a call whose part is missing, and fetches it at the next', () => {
      forBuilds = undefined;
      return visit(browser, urlOf('bare-global'), async (page, errors) => {
        await page.evaluate(async () => void (globalThis.airspace = (await BeidouGrid.loadGrid()).createAirspace()));
        const overlaps = () => page.evaluate(() => globalThis.airspace.overlaps().catch(({ code }) => code));
        forBuilds = (request, response) => response.writeHead(404).end();
        assert.equal(await overlaps(), 'missing-file');
        forBuilds = undefined;
        assert.deepEqual(await overlaps(), []);
        errors.length = 0;
      });
    });

    it('runs `worker` where shared memory is refused, unless `pthreads` was asked for', () => {
      site.headers = ISOLATED;
      return visit(browser, urlOf('bare-module'), async (page, errors) => {
        await page.evaluate(refuseSharedMemory);
        assert.match(await page.evaluate(failureOfLoad, { threading: 'pthreads' }), /^load-failed: .*Out of memory/);
        assert.equal(await page.evaluate(async () => (await BeidouGrid.loadGrid()).threading), 'worker');
        assert.match(await page.evaluate(failureOfLoad, { thread: 2 }), /^invalid-option: .*"thread"/);
        assert.deepEqual(errors, []);
      });
    });

    it('names the feature that a browser lacks', () =>
      visit(browser, urlOf('bare-module'), async (page) => {
        const lacks = async (feature, takeAway, argument) => {
          await page.evaluate(takeAway, argument);
          assert.match(
            await page.evaluate(failureOfLoad),
            new RegExp(`^unsupported: .*: ${feature} is missing.*Safari`),
          );
        };
        // A tag section, and then the type v128 too.
        await lacks('WebAssembly exception handling', refuseModulesWith, 13);
        await lacks('WebAssembly SIMD', refuseModulesWith, 123);
        for (const global of ['WebAssembly', 'Worker']) {
          await lacks(global, (key) => void delete globalThis[key], global);
        }
      }));
  });
}

/** In the page: plays iOS. */
function refuseSharedMemory() {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Real, [limits]) {
      if (limits.shared) throw new RangeError('Out of memory');
      return new Real(limits);
    },
  });
}

/** In the page: plays an engine that knows no module with this byte in it. */
function refuseModulesWith(byte) {
  const { validate } = WebAssembly;
  WebAssembly.validate = (bytes) => validate(bytes) && !bytes.includes(byte);
  WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError('Unknown byte'));
}

/** In the page: the cells that come after the first worker is ended, or the code of the error. */
async function streamPastDeath() {
  const workers = [];
  globalThis.Worker = new Proxy(Worker, { construct: (Real, args) => workers[workers.push(new Real(...args)) - 1] });
  const airspace = (await BeidouGrid.loadGrid({ threads: 1 })).createAirspace();
  const ring = [0, 1, 1, 0].map((east, i) => [117 + 0.0025 * east, i < 2 ? 39 : 39.0025]);
  const geometry = { type: 'Polygon', coordinates: [ring] };
  await airspace.add({ id: 'a', geometry, lower: 0, upper: 120, reference: 'ellipsoid' });
  workers[0].terminate();
  // A worker goes on for a while, so this gives it work until something gives. A plain one scans files that are long.
  const file = JSON.stringify({ features: [{ geometry, properties: { name: 'long'.repeat(50_000) } }] });
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    let cells = 0;
    try {
      await airspace.load(file, { group: 'g', zone: () => ({ lower: 0, upper: 120, reference: 'ellipsoid' }) });
      for await (const { count } of airspace.instances('a', 7)) cells += count;
    } catch (error) {
      return error.code === 'crashed' ? 'worker-lost' : error.code;
    }
    if (workers.length > 1) return cells;
  }
}
