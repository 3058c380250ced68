// Runs every JavaScript example of the manual: in a browser if it draws, and else in Node.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { loadGrid } from '../../dist/index.js';
import { root } from '../../scripts/lib/shell.mjs';
import { sample } from '../node/support.mjs';
import { openStage } from './support.mjs';

const pages = ['README.md', 'README.zh-CN.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md'),
);
const textOf = (page) => readFileSync(join(root, page), 'utf8');
const ground = { height: 0, reference: 'ellipsoid' };

/** A line such as `f(x); // 12`, `f(x); // 'text'` or `f(x); // ['a']: why` must give that value. */
function withChecks(code) {
  const check = (_, call, value) =>
    `if (JSON.stringify(${call}) !== JSON.stringify(${value})) throw new Error(${JSON.stringify(`${call} is not ${value}`)});`;
  return code.replace(/^(?!const|let)(\w.*); \/\/ ('[^']*'|\[[^\]…]*\]|[\d.]+|true|false)(?:: .*)?$/gm, check);
}

const stage = await openStage();
after(() => stage.close());

async function inBrowser(code) {
  await stage.run(
    async ([code, file, ground]) => {
      const grid = await (await import('/dist/index.js')).loadGrid();
      const container = document.body.appendChild(document.createElement('div'));
      container.style.cssText = 'width: 160px; height: 120px';
      const options = { baseLayer: false, baseLayerPicker: false, geocoder: false, skyBox: false, timeline: false };
      const viewer = code.includes('GridViewer') ? undefined : new Cesium.Viewer(container, options);
      viewer?.scene.renderError.addEventListener((_, error) => console.error(error));
      const canvas = container.appendChild(document.createElement('canvas'));
      Object.assign(globalThis, { grid, airspace: grid.createAirspace({ ground }), file, viewer, canvas });

      const source = code
        .replace("import * as Cesium from 'cesium';", '')
        .replace(/'beidou-grid-wasm\/?(\w*)'/g, (_, entry) => `'${origin}/dist/${entry || 'index'}.js'`);
      await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      viewer?.destroy();
      grid.destroy();
      container.remove();
    },
    [code, sample, ground],
  );
}

async function inNode(code, name) {
  const grid = await loadGrid();
  Object.assign(globalThis, { grid, airspace: grid.createAirspace({ ground }), file: sample });
  // Within the package, so that it can be imported by its name.
  const path = join(root, 'build/docs', `${name.replace(/\W/g, '-')}.mjs`);
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, code);
  await import(pathToFileURL(path));
  grid.destroy();
}

for (const page of pages) {
  for (const [index, [, code]] of [...textOf(page).matchAll(/^```js\n(.*?)^```/gms)].entries()) {
    const name = `${page}, example ${index + 1}`;
    it(name, () => (/\b(Cesium|viewer|canvas)\b/.test(code) ? inBrowser : inNode)(withChecks(code), name));
  }

  it(`${page} links only to what exists`, () => {
    for (const [, path, anchor] of textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(page, '..', path) : page;
      assert.ok(existsSync(join(root, target)), path);
      if (!anchor) continue;
      const headings = [...textOf(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
      assert.ok(headings.includes(anchor), `${path}#${anchor}`);
    }
  });
}
