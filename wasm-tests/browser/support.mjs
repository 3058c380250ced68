import assert from 'node:assert/strict';
import { launchChromium } from '../../scripts/lib/browser.mjs';
import { serve } from '../../scripts/lib/serve.mjs';
import { root } from '../../scripts/lib/shell.mjs';

/** The npm packages of the latest CesiumJS, and of 1.104. */
export const CESIUMS = ['cesium', 'cesium-oldest'];

/**
 * A page with Cesium, the global script, a `grid`, and all that stage.js exports, as globals.
 * `run` evaluates a function in it, and fails on any error that the page has logged.
 */
export async function openStage({ cesium = 'cesium', isolated = false, flags, build = 'CesiumUnminified' } = {}) {
  const server = await serve(root, { isolated });
  const browser = await launchChromium(flags);
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /GL_INVALID|WebGL: INVALID/.test(message.text())) errors.push(message.text());
  });

  await page.goto(`${server.url}/wasm-tests/browser/stage.html`);
  // The unminified build keeps Cesium's checks of its arguments.
  await page.addScriptTag({ url: `/node_modules/${cesium}/Build/${build}/Cesium.js` });
  await page.addScriptTag({ url: '/dist/beidou-grid.global.js' });
  await page.evaluate(async () => {
    Object.assign(globalThis, await import('/wasm-tests/browser/stage.js'), { grid: await BeidouGrid.loadGrid() });
  });

  return {
    page,
    async run(action, argument) {
      const result = await page.evaluate(action, argument);
      assert.deepEqual(errors.splice(0), []);
      return result;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
