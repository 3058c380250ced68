// Retakes the README's picture of the demo.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './lib/build.mjs';
import { root, step } from './lib/shell.mjs';

const PICTURE = 'docs/images/demo.webp';

await buildPackage();
const { launchChromium } = await import('./lib/browser.mjs');
const { buildSite } = await import('./lib/site.mjs');
const { serve } = await import('./lib/serve.mjs');

const server = await serve(await buildSite(), { isolated: true });
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 740 },
    deviceScaleFactor: 1.25,
    locale: 'en',
    reducedMotion: 'reduce',
  });
  page.setDefaultTimeout(300_000);
  await page.goto(`${server.url}/#scene=city`);
  await page.locator('#traffic-summary', { hasText: '1,000' }).waitFor();
  await page.click('#plan');
  await page.locator('#globe').click({ position: { x: 300, y: 520 } });
  await page.locator('#globe').click({ position: { x: 560, y: 170 } });
  await page.mouse.move(0, 0);
  await page.locator('#save-route').waitFor();
  // The figures, and the busy mark, follow a moment behind the picture.
  await page.waitForTimeout(1000);
  await page.locator('#map[aria-busy=false]').waitFor();
  mkdirSync(join(root, PICTURE, '..'), { recursive: true });
  const webp = await page.evaluate(
    async (png) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
      canvas.getContext('2d')?.drawImage(image, 0, 0);
      return canvas.toDataURL('image/webp', 0.8).split(',')[1];
    },
    (await page.screenshot()).toString('base64'),
  );
  writeFileSync(join(root, PICTURE), webp, 'base64');
  step(`Wrote ${PICTURE}`);
} finally {
  await browser.close();
  server.close();
}
