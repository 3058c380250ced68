// Every public call through each entry, on a small input and on one ten times larger.
// BDG_CALLS picks calls by a pattern of their names, and BDG_SCALE multiplies the sizes.
import { loadGrid } from '../dist/index.js';
import { launchChromium } from '../scripts/lib/browser.mjs';
import { serve } from '../scripts/lib/serve.mjs';
import { root } from '../scripts/lib/shell.mjs';
import { timeCalls } from './lib/call-timing.js';
import { asCount, rounded, rowOf } from './lib/measure.mjs';
import { inNodeHost, PACING_LIMITS } from './lib/pacing.mjs';

const inNode = (options) => inNodeHost((host) => timeCalls(loadGrid, options, host));

/** A page cannot tell the garbage collector's time from ours. */
async function inPage(options) {
  const [server, browser] = [await serve(root, { isolated: options.threading === 'pthreads' }), await launchChromium()];
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}/wasm-tests/browser/stage.html`);
    await page.addScriptTag({ url: '/dist/beidou-grid.global.js' });
    return await page.evaluate(
      async (options) => (await import('/bench/lib/call-timing.js')).timeCalls(globalThis.BeidouGrid.loadGrid, options),
      options,
    );
  } finally {
    await browser.close();
    server.close();
  }
}

/** Each row has a ratio for each entry, and says the worst of their holds and waits. */
export default async function () {
  const { BDG_CALLS: names, BDG_SCALE: scale = 1 } = process.env;
  const entries = [];
  for (const time of [inNode, inPage]) {
    for (const threading of ['pthreads', 'worker'])
      entries.push(await time({ threading, names, scale: Number(scale) }));
  }
  const calls = entries[0].map((_, i) => entries.map((results) => results[i]));
  const worst = (results, key) => Math.max(...results.map(({ large }) => large[key] ?? 0));
  const rows = calls.map((results) => {
    const [{ name, size, unit, large }] = results;
    const costs = results.map(({ small, large }) => [large.time, 10 * small.time]);
    const row = rowOf(`${name}: ${asCount(size)} ${unit}`, 'ten of a tenth', costs, { target: 0.5 });
    const pacing = `; holds ${rounded(worst(results, 'hold'))}, ends in ${rounded(worst(results, 'abort'))}`;
    return { ...row, ours: row.ours + ('hold' in large ? pacing : '') };
  });
  for (const [key, [work, limit]] of Object.entries(PACING_LIMITS)) {
    const [results] = calls.toSorted((a, b) => worst(b, key) - worst(a, key));
    rows.push(rowOf(`${work}: ${results[0].name}`, 'the limit', [[worst(results, key), limit]], { target: 1 }));
  }
  return rows;
}
