import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { promisify } from 'node:util';
import * as vite from 'vite';
import webpack from 'webpack';
import { lend, project, write } from './project.mjs';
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
} from './support.mjs';

const cdn = await hostCdn();
const browsers = { Chromium: await BROWSERS.Chromium(), Firefox: await BROWSERS.Firefox() };
after(() => Promise.all([cdn, ...Object.values(browsers)].map((thing) => thing.close())));

lend('vue');
lend('cesium-oldest', 'cesium');
const globalCesium = script(`${cdn.url}/cesium-oldest/Cesium.js`);
const PAGES = {
  index: html(globalCesium, module('./modules.js')),
  'vue-global': html(globalCesium, module('./vue-global.js')),
  'vue-npm': html(`<script>CESIUM_BASE_URL = '${cdn.url}/cesium-oldest/'</script>`, module('./vue-npm.js')),
  'own-worker': html(module('./own-worker.js')),
};
for (const [name, text] of Object.entries(PAGES)) write(`${name}.html`, text);

/** Declares a test for each [page, browser, build, steps], on the site that `open` gives. */
function checkSite(open, cases) {
  let site;
  before(async () => (site = await open()));
  after(() => site?.close());
  for (const [page, browser, threading, steps] of cases) {
    it(`${page}, in ${browser}, on ${threading}`, () => {
      site.headers = threading === 'pthreads' ? ISOLATED : {};
      const check = page === 'own-worker' && browser === 'Firefox' ? checkUndrivenPage : checkPage;
      return check(browsers[browser], `${site.url}/${page}.html`, threading, steps);
    });
  }
}

const DRAW = ['generate', 'cesium'];
const warnings = [];
const customLogger = { ...vite.createLogger('silent'), warn: (text) => warnings.push(text) };
const config = { root: project, configFile: false, logLevel: 'warn', customLogger };

describe('Vite, in dev', { timeout: 600_000 }, () => {
  async function open() {
    const site = await host((request, response) => server.middlewares(request, response));
    const server = await vite.createServer({
      ...config,
      server: { middlewareMode: true, hmr: { server: site.server } },
    });
    const { close } = site;
    return Object.assign(site, { close: () => server.close().then(close) });
  }
  checkSite(open, [
    ['index', 'Firefox', 'worker'],
    ['vue-npm', 'Chromium', 'pthreads', DRAW],
  ]);
  it('warns of nothing', () => assert.deepEqual(warnings.splice(0), []));
});

describe('Vite, built, on a server that answers unknown paths with index.html', { timeout: 600_000 }, () => {
  async function open() {
    const input = Object.keys(PAGES).map((name) => join(project, `${name}.html`));
    // Vite 6 makes a user's Worker a classic script unless told, and that cannot be split into parts.
    await vite.build({
      ...config,
      worker: { format: 'es' },
      build: { reportCompressedSize: false, rollupOptions: { input } },
    });
    return host(files(join(project, 'dist'), { single: true }));
  }
  checkSite(open, [
    ['vue-global', 'Chromium', 'worker'],
    ['vue-npm', 'Firefox', 'pthreads', DRAW],
    ['own-worker', 'Chromium', 'worker', ['generate']],
  ]);
  it('warns of nothing of ours but sizes', () => {
    assert.deepEqual(
      warnings.splice(0).filter((text) => /beidou|node:/.test(text)),
      [],
    );
  });
});

describe('webpack', { timeout: 600_000 }, () => {
  async function open() {
    const entry = { index: './modules.js', 'own-worker': './own-worker.js' };
    const output = { path: join(project, 'packed') };
    const stats = await promisify(webpack)({ context: project, mode: 'production', entry, output });
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
    const isOfSize = ({ message }) => /size limit|performance recommendations/.test(message);
    assert.deepEqual([...errors, ...warnings.filter((warning) => !isOfSize(warning))], []);
    for (const name of Object.keys(entry))
      write(`packed/${name}.html`, html(globalCesium, '<body>', script(`${name}.js`)));
    return host(files(output.path));
  }
  checkSite(open, [
    ['index', 'Chromium', 'pthreads'],
    ['index', 'Firefox', 'worker', DRAW],
    ['own-worker', 'Firefox', 'worker', ['generate']],
  ]);
});
