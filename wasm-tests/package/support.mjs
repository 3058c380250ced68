import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import sirv from 'sirv';
import { launchChromium, launchFirefox } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { launchWebKit } from '../../scripts/lib/webkit.mjs';
import { installed, project } from './project.mjs';

export const BROWSERS = { Chromium: launchChromium, Firefox: launchFirefox, WebKit: launchWebKit };

export const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** Every URL that any of the servers has been asked for. */
const requests = [];

/** A server on this machine, with an origin of its own. Its `headers` can be changed between pages. */
export async function host(handle, headers = {}) {
  const server = createServer((request, response) => {
    if (!request.headers['x-looking']) requests.push(site.url + request.url);
    for (const header of Object.entries(site.headers)) response.setHeader(...header);
    response.setHeader('Cache-Control', 'no-store');
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  const site = { url: `http://127.0.0.1:${server.address().port}`, headers, server, close };
  return site;
}

/** With `single`, unknown paths get index.html. */
export const files = (folder, options) => sirv(folder, { dev: true, ...options });

/** Answers for /NAME/… from each of `handlers`. */
export const under = (handlers) => (request, response) => {
  const [, name, rest] = /^\/([^/]*)(.*)/.exec(request.url);
  if (name in handlers) handlers[name](Object.assign(request, { url: rest }), response);
  else response.writeHead(404).end();
};

/** Has the package and both versions of Cesium, with the headers of the public CDNs. */
export function hostCdn() {
  const cesium = (name) => [name, files(join(root, 'node_modules', name, 'Build/Cesium'))];
  const handlers = { grid: files(installed), ...Object.fromEntries(['cesium', 'cesium-oldest'].map(cesium)) };
  return host(under(handlers), { 'Access-Control-Allow-Origin': '*', 'Cross-Origin-Resource-Policy': 'cross-origin' });
}

export const html = (...tags) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${tags.join('')}`;
export const script = (src) => `<script src="${src}"></script>`;
export const module = (src) => `<body><script type="module" src="${src}"></script></body>`;

/** Bundlers rename files, so each large part is known by a piece of its data. */
const MARKS = Object.entries({
  geoid: 'geoid-20',
  pthreads: 'pthreads',
  viewer: 'viewer-device',
  worker: 'worker',
}).map(([part, file]) => {
  const runs = readFileSync(join(installed, `dist/beidou-grid.${file}.js`), 'utf8').match(/[(-Za-z]{200}/g);
  return [part, runs[runs.length >> 1]];
});

/** Which of those have been fetched since the last time. */
async function partsFetched() {
  const look = async (url) => (await fetch(url, { headers: { 'X-Looking': '1' } })).text();
  const bodies = await Promise.all(requests.splice(0).map(look));
  return MARKS.filter(([, mark]) => bodies.some((body) => body.includes(mark))).map(([part]) => part);
}

/** Runs `action(page, errors)` on a new page, where `errors` gathers what it logs or leaves uncaught. */
export async function visit(browser, url, action) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  try {
    requests.length = 0;
    await page.goto(url, { timeout: 120_000 });
    return await action(page, errors);
  } finally {
    await page.close();
  }
}

const generated = (threading) => [{ threading, cells: 20_736, codes: 20_736, found: ['block'] }, [threading]];

/**
 * As `checkPage` with its first step, for a page that takes that by itself, as app/own-worker.js does. It runs in a second
 * Firefox that has no driver: under one, `new Worker` within a Worker never returns about one time in fifty.
 */
export async function checkUndrivenPage(firefox, url, threading) {
  let report;
  const reported = new Promise((resolve) => (report = resolve));
  const listener = await host(
    (request, response) =>
      text(request)
        .then(report)
        .finally(() => response.end()),
    {
      'Access-Control-Allow-Origin': '*',
    },
  );
  requests.length = 0;
  const profile = mkdtempSync(join(project, 'profile-'));
  // Or a new profile would call Mozilla's servers.
  writeFileSync(join(profile, 'user.js'), 'user_pref("network.dns.disabled", true);');
  const flags = ['--headless', '--no-remote', '--profile', profile, `${url}#${listener.url}`];
  const browser = spawn(firefox.process().spawnfile, flags, { stdio: 'ignore', timeout: 120_000 });
  const closed = once(browser, 'close');
  try {
    const ended = closed.then(() => ({ errors: ['Firefox has ended.'] }));
    const { result, errors } = await Promise.race([reported.then(JSON.parse), ended]);
    assert.deepEqual([result, await partsFetched(), errors], [...generated(threading), []]);
  } finally {
    browser.kill();
    await closed;
    listener.close();
  }
}

/** Takes a page through the steps of app/tasks.js. Each must work, and fetch only the part that it needs. */
export function checkPage(browser, url, threading, steps = ['generate', 'cesium', 'geoid', 'viewer']) {
  const drawn = { shown: true, picked: 'block' };
  const expected = {
    generate: generated(threading),
    cesium: [drawn, []],
    geoid: [17, ['geoid']],
    viewer: [drawn, ['viewer']],
  };
  return visit(browser, url, async (page, errors) => {
    for (const step of steps) {
      const result = await page.evaluate((name) => globalThis.steps[name](), step).catch(String);
      assert.deepEqual([step, result, await partsFetched(), errors], [step, ...expected[step], []]);
    }
  });
}
