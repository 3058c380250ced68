import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../../scripts/lib/browser.mjs';
import { serve } from '../../scripts/lib/serve.mjs';
import { buildSite } from '../../scripts/lib/site.mjs';

/** The built site, under a sub-path of a host that sends no special headers, and a browser that can reach no other. */
export async function hostSite() {
  const folder = mkdtempSync(join(tmpdir(), 'beidou-grid-site-'));
  await buildSite(join(folder, 'some', 'path'));
  const server = await serve(folder);
  const browser = await launchChromium(['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']);

  return {
    url: `${server.url}/some/path/`,
    /** `faults` collects what the page logs as errors, and the requests that fail. */
    async newVisitor(options) {
      const defaults = { viewport: { width: 760, height: 500 }, reducedMotion: 'reduce', locale: 'en-GB' };
      const page = await browser.newPage({ ...defaults, ...options });
      page.setDefaultTimeout(120_000);
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
      return { page, faults };
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** What a visitor does, in English. `current` gives the page. */
export function actionsOn(current) {
  const tab = (name) => current().getByRole('tab', { name }).click();
  return {
    tab,
    press: (name) => current().getByRole('button', { name, exact: true }).click(),
    total: (cells) => shows(current(), '#total:not(.counting)', new RegExp(`^${cells.toLocaleString('en')}$`)),
    async tool(name, panel = 'Tools') {
      await tab(panel);
      const summary = current().locator('summary', { hasText: name });
      if (!(await summary.evaluate((node) => node.parentElement.open))) await summary.click();
    },
    /** Clicks at shares of the map's width and height, once it is drawn: a click finds only terrain that has come. */
    async clickMap(...places) {
      await current().locator('#map[aria-busy=false]').waitFor();
      const { x, y, width, height } = await current().locator('#globe').boundingBox();
      for (const [right, down] of places) await current().mouse.click(x + right * width, y + down * height);
    },
    /** Text, or a list of GeoJSON features. */
    async drop(name, content) {
      const dataTransfer = await current().evaluateHandle(
        ([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        },
        [
          name,
          typeof content === 'string' ? content : JSON.stringify({ type: 'FeatureCollection', features: content }),
        ],
      );
      await current().dispatchEvent('body', 'drop', { dataTransfer });
    },
  };
}

/** Waits until an element shows a text, or one that matches a pattern. */
export async function shows(page, selector, hasText) {
  try {
    await page.locator(selector, { hasText }).waitFor();
  } catch (cause) {
    const shown = await page.locator(selector).allTextContents();
    throw new Error(`${selector} shows ${JSON.stringify(shown)}, and not ${hasText}.`, { cause });
  }
}

/** The share of the canvas that has the red of a no-fly zone, once it passes `isExpected`. */
export async function redShare(page, isExpected) {
  const deadline = performance.now() + 120_000;
  for (;;) {
    const png = await page.screenshot({ clip: await page.locator('canvas').boundingBox() });
    const share = await page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      let red = 0;
      for (let i = 0; i < data.length; i += 4) red += Number(data[i] > 60 && data[i] > 1.6 * data[i + 1]);
      return red / (data.length / 4);
    }, png.toString('base64'));
    if (isExpected(share)) return share;
    if (performance.now() > deadline) throw new Error(`The red share stays at ${share}, which fails ${isExpected}.`);
  }
}
