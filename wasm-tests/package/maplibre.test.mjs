/* global grid, groundAt, stage, MapStage, box, dem, groundFromTiles, styleOf, WIDTH, HEIGHT */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { elevationTiles } from './elevation-tiles.mjs';
import { project, write } from './project.mjs';
import { BROWSERS, files, host, html, script, under, visit } from './support.mjs';

const site = await host(under({ app: files(project), lib: files(join(root, 'node_modules')), dem: elevationTiles }));
const browser = await BROWSERS.Chromium();
after(() => Promise.all([site.close(), browser.close()]));

const DIST = './node_modules/beidou-grid-wasm/dist';
const imports = { 'beidou-grid-wasm': `${DIST}/index.js`, 'beidou-grid-wasm/maplibre': `${DIST}/maplibre.js` };
const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
const VERSIONS = {
  current: `<script type="module">globalThis.maplibregl = await import('/lib/maplibre-gl/dist/maplibre-gl.mjs')</script>`,
  previous: script('/lib/maplibre-gl-previous/dist/maplibre-gl.js'),
};

for (const [version, tag] of Object.entries(VERSIONS)) {
  describe(`GridLayer, in the ${version} MapLibre`, { timeout: 600_000 }, () => {
    let page;
    const errors = [];
    const run = (action, argument) => page.evaluate(action, argument);
    before(async () => {
      write(`${version}.html`, html(importMap, tag, '<body>'));
      page = await browser.newPage();
      page.on('pageerror', (error) => errors.push(error.message));
      page.on(
        'console',
        (line) => (line.type() === 'error' || /GL_INVALID|INVALID_/.test(line.text())) && errors.push(line.text()),
      );
      await page.goto(`${site.url}/app/${version}.html`);
      await page.waitForFunction(() => globalThis.maplibregl);
      await run(async () => {
        const grid = await (await import('beidou-grid-wasm')).loadGrid();
        Object.assign(globalThis, await import('./map-stage.js'), { grid });
      });
    });
    after(() => page.close());
    beforeEach(() => run(async () => void (globalThis.stage = await MapStage.open())));
    afterEach(async () => {
      await run(() => (stage.map.remove(), stage.airspace.destroy()));
      assert.deepEqual(errors.splice(0), []);
    });

    async function checkCorners(cases) {
      for (const each of cases) {
        const error = await run((each) => stage.cornerError(each), each);
        assert.ok(error <= 1, `${error} px: ${JSON.stringify(each)}`);
      }
    }

    it("draws a cell's corner where the map projects it, from zoom 3 to 22, flat and round", () => {
      const levels = { 3: 3, 11.5: 4, 17: 7, 22: 9 };
      const zooms = Object.entries(levels).map(([zoom, level]) => ({ zoom: Number(zoom), level }));
      return checkCorners([
        ...zooms.map((each) => ({ ...each, place: [117.2, 39.1] })),
        ...zooms.map((each) => ({ ...each, place: [-58.4, -54.6], projection: 'vertical-perspective' })),
        { zoom: 11.5, level: 4, place: [24, 57], projection: 'globe', pitch: 50 },
        { zoom: 9, level: 3, place: [24, 57], pitch: 70, away: [20, -35] },
        { zoom: 14, level: 5, place: [-179.9999, -17] },
        { zoom: 14, level: 5, place: [-179.9999, -17], projection: 'vertical-perspective' },
      ]);
    });

    it('stands on terrain, exaggerated or not, which hides what is behind it from the eye and from pick', async () => {
      for (const exaggeration of [1, 2.5]) {
        await run((exaggeration) => {
          if (!stage.map.getSource('dem')) stage.map.addSource('dem', dem());
          stage.map.setTerrain({ source: 'dem', exaggeration });
        }, exaggeration);
        await checkCorners([{ zoom: 14, level: 5, place: [117, 39], elevation: 1000, pitch: 45 }]);
      }
      const seen = await run(async () => {
        const zone = { id: 'far', geometry: box(116.99, 39.026, 117.01, 39.03), reference: 'ground', color: 'red' };
        await stage.show({ ground: groundFromTiles(dem()) }).add({ ...zone, lower: 0, upper: 100 });
        const seenAt = async (bearing) => {
          const { red } = await stage.look({ center: [117, 39.028], zoom: 10, pitch: 68, bearing });
          return [red.length > 20, stage.layer.pick({ x: WIDTH / 2, y: HEIGHT / 2 - 1 })?.zoneId];
        };
        return [await seenAt(180), await seenAt(0)];
      });
      assert.deepEqual(seen, [
        [true, 'far'],
        [false, undefined],
      ]);
    });

    it('leaves no part of a zone out, and picks what it shows, from any camera', async () => {
      const results = await run(async () => {
        const zone = { lower: 0, upper: 120, reference: 'msl', color: 'red' };
        const airspace = stage.show(undefined, { level: 3, budget: { cells: 1000 } });
        await airspace.add({ ...zone, id: 'wide', geometry: box(168, 48, 192, 60) });
        const halfway = ['interpolate', ['linear'], ['zoom'], 0, 'vertical-perspective', 16, 'mercator'];
        const results = [];
        for (const [projection, zoom, pitch] of [
          ['mercator', 1, 0],
          ['mercator', 3, 60],
          ['mercator', 7, 80],
          ['mercator', 15, 70],
          ['vertical-perspective', 1, 0],
          ['vertical-perspective', 6, 70],
          [halfway, 8, 40],
        ]) {
          const { isRed } = await stage.look({ center: [179.99, 55], zoom, pitch, bearing: 40 }, projection);
          const result = { camera: String([projection, zoom]), inside: 0, wrong: 0 };
          for (let x = 3.5; x < WIDTH - 2; x += 11) {
            for (let y = 3.5; y < HEIGHT - 2; y += 11) {
              const place = stage.map.unproject([x, y]);
              const isOnMap = stage.map.project(place).dist({ x, y }) < 1;
              const isInside =
                isOnMap && Math.abs(((place.lng + 360) % 360) - 180) < 12 && Math.abs(place.lat - 54) < 6;
              const around = [-2, 2].flatMap((dx) => [-2, 2].map((dy) => isRed({ x: x + dx, y: y + dy })));
              result.inside += isInside;
              result.wrong += isInside && !isRed({ x, y });
              if (new Set(around).size === 1) result.wrong += Boolean(stage.layer.pick({ x, y })) !== around[0];
            }
          }
          results.push(result);
        }
        return results;
      });
      for (const result of results) assert.ok(result.inside > 2 && result.wrong === 0, JSON.stringify(result));
    });

    it('takes a flat map for the ground, and shows what is lower than that', async () => {
      const seen = await run(async () => {
        const airspace = stage.show({ geoid: 0, ground: { height: 3650, reference: 'msl' } });
        await airspace.add({
          geometry: box(91, 29.6, 91.001, 29.601),
          lower: 0,
          upper: 30,
          reference: 'ground',
          color: 'red',
        });
        await airspace.add({ geometry: box(92, 29, 93, 30), lower: 0, upper: 120, reference: 'msl', color: 'red' });
        const middle = { x: WIDTH / 2, y: HEIGHT / 2 };
        return [
          (await stage.look({ center: [91.0005, 29.6005], zoom: 16, pitch: 50 })).isRed(middle),
          (await stage.look({ center: [92.5, 29.5], zoom: 13 })).isRed(middle),
          (await stage.look({ center: [92.5, 29.5], zoom: 8, pitch: 50 }, 'globe')).isRed(middle),
        ];
      });
      assert.deepEqual(seen, [true, true, true]);
    });

    it('shares its depth with extruded buildings and LOD groups', async () => {
      const colors = await run(async () => {
        const paint = { 'fill-extrusion-color': 'blue', 'fill-extrusion-height': 60 };
        const data = box(117, 39, 117.0004, 39.0003);
        stage.map.addLayer({ id: 'tower', type: 'fill-extrusion', source: { type: 'geojson', data }, paint });
        const airspace = stage.show(undefined, { level: 7, opacity: 0.4, edges: false });
        const id = await airspace.add({
          geometry: box(116.9995, 38.9995, 117.001, 39.001),
          lower: 0,
          upper: 40,
          reference: 'msl',
          color: '#f00',
        });
        const camera = { center: [117.0002, 39.00015], zoom: 15.5 };
        const colorNow = async () =>
          (await stage.look(camera)).at({ x: WIDTH / 2, y: HEIGHT / 2 }).map((value) => value > 40);
        const colors = [await colorNow()];
        const mesh = { positions: Float32Array.of(-9, -9, 0, 9, -9, 0, 0, 9, 0), indices: Uint16Array.of(0, 1, 2) };
        const group = grid.createLodGroup({ mesh });
        stage.layer.add(group);
        for (const height of [55, 65]) {
          group.setInstances({
            positions: Float64Array.of(...camera.center, height),
            colors: Float32Array.of(0, 1, 0, 1),
          });
          colors.push(await colorNow());
        }
        group.destroy();
        await airspace.update(id, { upper: 80 });
        colors.push(await colorNow());
        return colors;
      });
      const channels = colors.map((color) => ['red', 'green', 'blue'].filter((_, i) => color[i]).join('+'));
      assert.deepEqual(channels, ['blue', 'blue', 'green', 'red+blue']);
    });

    it('filters, picks nested zones, the empty lattice and a far aircraft, over exaggerated terrain', async () => {
      const result = await run(async () => {
        stage.map.addSource('dem', dem());
        stage.map.setTerrain({ source: 'dem', exaggeration: 2 });
        const airspace = stage.show(undefined, { level: 6 });
        const zone = { lower: 1000, reference: 'msl', color: 'red' };
        await airspace.add({ ...zone, id: 'outer', geometry: box(116.99, 38.89, 117.01, 38.91), upper: 1400 });
        await airspace.add({ ...zone, id: 'inner', geometry: box(116.995, 38.895, 117.005, 38.905), upper: 1200 });
        const { layer } = stage;
        const middle = { x: WIDTH / 2, y: HEIGHT / 2 };
        await stage.look({ center: [117, 38.9], zoom: 10, pitch: 30 });
        const nested = layer.pickAll(middle).map(({ zoneId }) => zoneId);

        const mesh = { positions: Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0), indices: Uint16Array.of(0, 1, 2) };
        const group = grid.createLodGroup({ mesh, minimumPixelSize: 16 });
        group.setInstances({ positions: Float64Array.of(117.03, 38.9, 1100, 117, 38.9, 1020) });
        layer.add(group);
        layer.setOptions({ filter: () => false, lattice: { height: 1100, level: 5 } });
        const { red, at } = await stage.picture();
        const { zoneId, level } = layer.pick(middle);
        const aircraft = [at(middle)[1] > 150, layer.pickInstance(middle)?.index];
        group.destroy();
        return { nested, red: red.length, lattice: [zoneId, level], aircraft };
      });
      assert.deepEqual(result, { nested: ['outer', 'inner'], red: 0, lattice: [undefined, 5], aircraft: [true, 1] });
    });

    it('holds still at level 10: the lattice moves with the map, pixel for pixel', async () => {
      const changes = await run(async () => {
        const { top } = grid.decode(grid.encode([117, 39, 0.001], 10));
        const slab = { geometry: box(117, 39, 117.0001, 39.0001), lower: 0, upper: 0.001, reference: 'ellipsoid' };
        await stage.show({ geoid: top }, { level: 10 }).add({ ...slab, color: '#f00' });
        const row = ({ at }, from) => Array.from({ length: 100 }, (_, x) => at({ x: from + x, y: 61 })[1]);
        const changes = [];
        for (const projection of ['mercator', 'vertical-perspective']) {
          const before = await stage.look({ center: [117.00005, 39.00005], zoom: 24 }, projection);
          const after = row(await stage.look({ center: [117.00005 + (7 * 360) / 2 ** 33, 39.00005] }, projection), 20);
          const changeBy = (shift) =>
            row(before, 20 + shift).reduce((sum, value, x) => sum + Math.abs(value - after[x]), 0);
          changes.push(changeBy(7) / changeBy(6));
        }
        return changes;
      });
      assert.ok(
        changes.every((share) => share < 0.1),
        String(changes),
      );
    });

    it('repaints only for a change, culls, and outlives styles and contexts', async () => {
      const result = await run(async () => {
        const { map } = stage;
        const airspace = stage.show(undefined, { id: 'zones', level: 5 });
        const zone = { lower: 0, upper: 120, reference: 'msl', color: 'red' };
        await airspace.add({ ...zone, id: 'here', geometry: box(117, 39, 117.01, 39.01) });
        const shown = (await stage.look({ center: [117.005, 39.005], zoom: 12 })).red.length;
        const { activeCells } = stage.layer.stats;
        const result = { idle: await stage.framesAfter(() => {}) };
        result.changed =
          0 < (await stage.framesAfter(() => airspace.add({ ...zone, geometry: box(117.1, 39, 117.11, 39.01) })));
        await stage.picture();
        result.culled = stage.layer.stats.activeCells === activeCells;
        map.setLayoutProperty('zones', 'visibility', 'none');
        await stage.layer.settled();
        result.hidden = [await stage.framesAfter(() => {}), stage.layer.pick({ x: WIDTH / 2, y: HEIGHT / 2 })];
        map.setLayoutProperty('zones', 'visibility', 'visible');

        const showsAfter = async (change) => {
          await Promise.all([map.once('style.load'), change()]);
          return (
            shown > 1000 && Math.abs((await stage.picture()).red.length / shown - 1) < 0.05 && map.getLayersOrder()
          );
        };
        result.diffed = await showsAfter(() => map.setStyle(styleOf('#000100')));
        result.replaced = await showsAfter(() => map.setStyle(styleOf('#000200'), { diff: false }));
        const extension = map.getCanvas().getContext('webgl2').getExtension('WEBGL_lose_context');
        await Promise.all([map.once('webglcontextlost'), extension.loseContext()]);
        await new Promise(setTimeout);
        result.restored = await showsAfter(() => extension.restoreContext());
        map.removeLayer('zones');
        await Promise.all([map.once('style.load'), map.setStyle(styleOf('black'), { diff: false })]);
        result.removed = map.getLayersOrder();
        result.again = await showsAfter(() => (map.addLayer(stage.layer), map.setStyle(styleOf('#000300'))));
        airspace.destroy();
        return { ...result, destroyed: map.getLayersOrder() };
      });
      assert.deepEqual(result, {
        idle: 0,
        changed: true,
        culled: true,
        hidden: [0, undefined],
        diffed: ['#000100', 'zones'],
        replaced: ['#000200', 'zones'],
        restored: ['#000200', 'zones'],
        removed: ['black'],
        again: ['#000300', 'zones'],
        destroyed: ['#000300'],
      });
    });
  });
}

describe('groundFromTiles', { timeout: 600_000 }, () => {
  write('tiles.html', html(importMap));
  const inPage = (browser, action) =>
    visit(browser, `${site.url}/app/tiles.html`, async (page) => {
      await page.evaluate(async () => {
        const grid = await (await import('beidou-grid-wasm')).loadGrid();
        const { dem, groundFromTiles } = await import(new URL('map-stage.js', location).href);
        /** The ground at each latitude, or why not. */
        globalThis.groundAt = async (latitudes, source, options) => {
          const airspace = grid.createAirspace({ geoid: 0, ground: groundFromTiles(source, options) });
          const found = airspace.toEllipsoid(
            latitudes.map((lat) => [117, lat, 0]),
            'ground',
          );
          return found.then((positions) => positions.map(([, , height]) => Math.round(height)), String);
        };
        globalThis.dem = dem;
      });
      return page.evaluate(action);
    });

  for (const name of Object.keys(BROWSERS)) {
    it(`reads both encodings in ${name}, and takes the sea's surface for the ground`, async () => {
      const own = name === 'Chromium' ? undefined : await BROWSERS[name]();
      const read = async () => [await groundAt([39, 39.02, 37], dem()), await groundAt([39, 39.02], dem('mapbox'))];
      const heights = await inPage(own ?? browser, read).finally(() => own?.close());
      assert.deepEqual(heights, [
        [1000, 1600, 0],
        [1000, 1600],
      ]);
    });
  }

  it('asks for each tile once and a few at a time, tries again, and never takes a coarser tile for land', async () => {
    const result = await inPage(browser, async () => {
      const asked = [];
      let [open, most] = [0, 0];
      const flaky = async (url) => {
        if (url.endsWith('.json')) return Response.json(dem());
        if (asked.push(url) === 1) return new Response('', { status: 503 });
        most = Math.max(most, ++open);
        return fetch(url).finally(() => open--);
      };
      const latitudes = Array.from({ length: 40 }, (_, i) => 39.1 + i / 50);
      const heights = await groundAt(latitudes, { url: 'dem.json' }, { fetch: flaky });
      const tooFine = [{ ...dem(), maxzoom: 16 }, { spacing: 1 }];
      return {
        heights: [...new Set(heights)],
        repeats: asked.length - new Set(asked).size,
        most,
        sea: await groundAt([37], ...tooFine),
        land: await groundAt([39], ...tooFine),
        misspelt: await groundAt([], { ...dem(), maxZoom: 9 }).catch(String),
      };
    });
    const { land, misspelt, most, ...rest } = result;
    assert.deepEqual(rest, { heights: [1000], repeats: 1, sea: [0] });
    assert.ok(most > 1 && most <= 6);
    assert.match(land, /no tile 16\/\d+\/\d+.*maxzoom/);
    assert.match(misspelt, /"maxZoom"/);
  });
});
