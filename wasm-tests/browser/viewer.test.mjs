/* global grid, Stage, Picture, rectangle, sample, BARE, addCanvas, aim, nextFrames, pictureOf, refusalOf, watch */
/* global airspace, block, canvas, seen, viewer */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { serve } from '../../scripts/lib/serve.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { openStage } from './support.mjs';

describe('GridViewer', () => {
  let page, run, close;
  // Isolated, so that the renderer uploads from shared memory. The example page has the other build.
  before(async () => {
    ({ page, run, close } = await openStage({ isolated: true }));
    await run(async () => void Object.assign(globalThis, await import('./viewer-stage.js')));
  });
  after(() => close());

  beforeEach(() =>
    run(async () => {
      const airspace = grid.createAirspace();
      const block = { geometry: rectangle(117, 39, 117.004, 39.003), lower: 0, upper: 120, reference: 'ellipsoid' };
      await airspace.add({ ...block, id: 'block', color: '#ff0000' });
      const canvas = addCanvas();
      const viewer = new BeidouGrid.GridViewer(canvas, airspace, { ...BARE, level: 6 });
      Object.assign(globalThis, { airspace, block, canvas, viewer, seen: watch(canvas.getContext('webgl2')) });
    }),
  );
  afterEach(() =>
    run(() => {
      airspace.destroy();
      for (const each of document.querySelectorAll('body > canvas')) {
        each.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
        each.remove();
      }
    }),
  );

  it('draws what Cesium draws from the same camera', async () => {
    const results = await run(async () => {
      await airspace.load(await sample());
      const stage = new Stage({ width: 240, height: 180 });
      const primitive = stage.add(airspace);
      const overview = { position: [117.1, 39.03, 7000], heading: 25, pitch: -36 };
      const results = {};
      for (const [name, pose, options] of [
        ['shell', overview, { level: 7 }],
        ['inside', { position: [117.2, 39.115, 500], heading: 250, pitch: -10 }, {}],
        ['orthographic', { ...overview, orthographicHeight: 8000 }, {}],
        ['cells', { position: [116.998, 38.996, 400], heading: 30, pitch: -30 }, { style: 'cells', level: 5 }],
        ['highlight', { position: [117, 39, 900] }, { highlight: grid.encode([116.999, 38.999, 10], 5) }],
      ]) {
        viewer.setCamera(pose);
        aim(stage, pose);
        for (const each of [viewer, primitive]) each.setOptions(options);
        const [ours, theirs] = [await pictureOf(viewer, canvas), await stage.settle(primitive)];
        results[name] = { lit: ours.count(), outline: ours.mismatch(theirs), colors: ours.difference(theirs, 12) };
      }
      stage.destroy();
      return results;
    });
    for (const [name, { lit, outline, colors }] of Object.entries(results)) {
      assert.ok(lit > 3000 && outline < 0.005 && colors < 0.03, `${name}: ${JSON.stringify(results[name])}`);
    }
  });

  it('takes every call straight after the constructor', async () => {
    const result = await run(async () => {
      const other = addCanvas();
      const second = new BeidouGrid.GridViewer(other, airspace, BARE);
      second.zoomTo('block');
      second.setCamera({ position: [117.002, 39.001, 800] });
      second.setOptions({ level: 5 });
      const early = [second.pick({ x: 120, y: 90 }), second.stats.activeCells, second.getCamera().position];
      const middle = (await pictureOf(second, other)).at({ x: 110, y: 85 });
      const first = (await pictureOf(viewer, canvas)).count();
      return {
        early,
        middle,
        first,
        picked: second.pick({ x: 120, y: 90 }).code,
        code: grid.encode([117.002, 39.001, 99], 5),
      };
    });
    assert.deepEqual(result.early, [undefined, 0, [117.002, 39.001, 800]]);
    assert.ok(result.middle[0] > 60 && result.middle[0] > result.middle[2]);
    assert.ok(result.first > 5000, 'The first viewer frames the zones by itself.');
    assert.equal(result.picked, result.code);
  });

  it('frames an unlimited zone by its floor', async () => {
    const height = await run(async () => {
      await airspace.update('block', { upper: Infinity });
      viewer.zoomTo('block');
      await viewer.settled();
      return viewer.getCamera().position[2];
    });
    assert.ok(height < 1000, String(height));
  });

  it('blends the same in any order, and still draws without float targets', async () => {
    const [order, fallback] = await run(async () => {
      const blue = { ...block, geometry: rectangle(117.001, 38.999, 117.003, 39.002), upper: 200, color: 'blue' };
      await airspace.add(blue);
      viewer.setOptions({ style: 'cells', level: 5 });
      const first = await pictureOf(viewer, canvas);
      airspace.remove('block');
      await airspace.add({ ...block, color: '#ff0000' });
      const second = await pictureOf(viewer, canvas);

      const other = addCanvas();
      const plain = new BeidouGrid.GridViewer(other, airspace, { ...BARE, style: 'cells', level: 5 });
      other.getContext('webgl2').getExtension = () => null;
      plain.setCamera(viewer.getCamera());
      return [first.difference(second, 2), first.mismatch(await pictureOf(plain, other))];
    });
    assert.deepEqual([order, fallback], [0, 0]);
  });

  it('keeps depth from 1 m to 20,000 km, and hides the far side of the Earth', async () => {
    const [close, far, behind] = await run(async () => {
      const mesh = { positions: Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0), indices: Uint16Array.of(0, 1, 2) };
      const group = grid.createLodGroup({ mesh });
      viewer.add(group);
      viewer.setOptions({ globe: true });
      /** A green plate over a red one, in both orders of drawing. */
      const seenAt = async (height, gap, [lon, lat] = [10, 20]) => {
        viewer.setCamera({ position: [10, 20, height] });
        const colors = [];
        for (const order of [(list) => list, (list) => list.toReversed()]) {
          group.setInstances({
            positions: Float64Array.from(
              order([
                [lon, lat, gap],
                [lon, lat, 0],
              ]).flat(),
            ),
            colors: Float32Array.from(
              order([
                [0, 1, 0, 1],
                [1, 0, 0, 1],
              ]).flat(),
            ),
            scales: new Float32Array(2).fill(height / 10),
          });
          const [red, green] = (await pictureOf(viewer, canvas)).at({ x: 120, y: 90 });
          colors.push(green > 200 ? 'green' : red > 200 ? 'red' : 'ground');
        }
        return colors.join();
      };
      const results = [await seenAt(1, 0.001), await seenAt(2e7, 200), await seenAt(2e7, 200, [-170, -20])];
      group.destroy();
      return results;
    });
    assert.deepEqual([close, far, behind], ['green,green', 'green,green', 'ground,ground']);
  });

  it('draws the lattice on the ground where the cells end, from 2 m and from 2,000 km', async () => {
    const offsets = await run(async () => {
      viewer.setOptions({ globe: true });
      const offsets = [];
      for (const [level, height] of [
        [8, 2],
        [4, 4000],
        [1, 2e6],
      ]) {
        // A corner of a cell is below the camera, and so between the four pixels in the middle.
        const { west, south } = grid.decode(grid.encode([-58.4, -34.6], level));
        viewer.setCamera({ position: [west, south, height] });
        const picture = await pictureOf(viewer, canvas);
        const near = [-3, -2, -1, 0, 1, 2];
        const brightest = (at) =>
          near
            .toSorted((a, b) => picture.at(at(b))[2] - picture.at(at(a))[2])
            .slice(0, 2)
            .sort();
        offsets.push(
          brightest((d) => ({ x: 120 + d, y: 95 })),
          brightest((d) => ({ x: 125, y: 90 + d })),
        );
      }
      return offsets;
    });
    assert.deepEqual(offsets, Array(6).fill([-1, 0]));
  });

  it('draws only when something has changed, and follows the size of the canvas', async () => {
    const result = await run(async () => {
      const drawsAfter = async (change) => {
        await viewer.settled();
        seen.draws.length = 0;
        await change();
        await nextFrames(4);
        return seen.draws.length > 0;
      };
      const idle = await drawsAfter(() => {});
      const recolored = await drawsAfter(() => airspace.update('block', { color: '#00ff00' }));
      const green = new Picture(canvas).count((red, green) => green > red + 30);
      const resized = await drawsAfter(() => (canvas.style.width = '300px'));

      const unstyled = addCanvas('');
      window.devicePixelRatio = 2;
      await new BeidouGrid.GridViewer(unstyled, airspace, BARE).settled();
      await nextFrames(3);
      const sizes = [canvas, unstyled].map((each) => [each.width, each.height, each.clientWidth, each.clientHeight]);
      window.devicePixelRatio = 1;
      return { idle, recolored, resized, isGreen: green > 5000, sizes };
    });
    const sizes = [
      [600, 360, 300, 180],
      [600, 300, 300, 150],
    ];
    assert.deepEqual(result, { idle: false, recolored: true, resized: true, isGreen: true, sizes });
  });

  it('recovers from a lost context', async () => {
    const difference = await run(async () => {
      const before = await pictureOf(viewer, canvas);
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      extension.loseContext();
      await new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
      await nextFrames(2);
      extension.restoreContext();
      return before.difference(await pictureOf(viewer, canvas), 0);
    });
    assert.equal(difference, 0);
  });

  it('is steered by mouse, keyboard and touch', async () => {
    const start = { position: [117.002, 38.995, 700], heading: 0, pitch: -40 };
    const cellAt = (x, y) => run((at) => viewer.settled().then(() => viewer.pick(at)?.code), { x, y });
    const poseAfter = async (gesture) => {
      await run(
        (pose) => (viewer.setOptions({ compass: true, level: 5 }), viewer.setCamera(pose), viewer.settled()),
        start,
      );
      await gesture();
      const { position, heading, pitch } = await run(() => viewer.settled().then(() => viewer.getCamera()));
      return { east: position[0] - start.position[0], height: position[2], heading, pitch };
    };
    const drag = async (button, x, y) => {
      await page.mouse.move(120, 90);
      await page.mouse.down({ button });
      await page.mouse.move(x, y, { steps: 2 });
      await page.mouse.up({ button });
    };

    const panned = await poseAfter(async () => {
      const held = await cellAt(120, 90);
      await drag('left', 170, 110);
      assert.ok(held && held === (await cellAt(170, 110)));
    });
    assert.ok(panned.east < -0.001 && panned.height === 700);
    const turned = await poseAfter(() => drag('right', 220, 110));
    assert.deepEqual([turned.heading, turned.pitch].map(Math.round), [30, -46]);
    const north = await poseAfter(() => drag('right', 220, 110).then(() => page.mouse.click(210, 30)));
    assert.ok(Math.abs(north.heading) < 1e-3);
    const zoomed = await poseAfter(() =>
      page.mouse
        .move(200, 90)
        .then(() => page.mouse.wheel(0, -300))
        .then(() => run(() => nextFrames(3))),
    );
    assert.ok(zoomed.height < 500 && zoomed.east > 0.001);
    const keyed = await poseAfter(async () => {
      for (const key of ['ArrowRight', '-', 'Shift+ArrowUp']) await page.keyboard.press(key);
    });
    assert.ok(keyed.east > 0.001 && keyed.height > 700 && Math.round(keyed.pitch) === -35);

    const session = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 90, id })) });
    const pinch = () =>
      touch('touchStart', 100, 140)
        .then(() => touch('touchMove', 80, 160))
        .then(() => touch('touchEnd'));
    assert.ok((await poseAfter(pinch)).height < 450);
    await run(() => viewer.setOptions({ controls: false }));
    assert.equal((await poseAfter(() => drag('left', 170, 110))).east, 0);
  });

  it('refuses what it cannot do', async () => {
    const codes = await run(() => {
      const flat = addCanvas();
      flat.getContext('2d');
      const actions = [
        () => new BeidouGrid.GridViewer(flat, airspace),
        () => new BeidouGrid.GridViewer(canvas, airspace),
        () => new BeidouGrid.GridViewer('canvas', airspace),
        () => viewer.setCamera({ position: [39, 117, 100] }),
        () => viewer.zoomTo('nowhere'),
        () => viewer.setOptions({ background: 'dusk' }),
        () => viewer.add({}),
        () => viewer.pick({ x: NaN, y: 0 }),
      ];
      return Promise.all(actions.map(refusalOf));
    });
    const expected =
      'no-webgl2 invalid-option invalid-option invalid-camera unknown-zone invalid-color invalid-option invalid-position';
    assert.deepEqual(codes, expected.split(' '));
  });

  it('works inside reactive(), and frees all with its airspace', async () => {
    const result = await run(async () => {
      const { reactive } = await import('/node_modules/vue/dist/vue.esm-browser.prod.js');
      const { drone } = await import('/examples/viewer/meshes.js');
      const other = addCanvas();
      const state = reactive({ group: grid.createLodGroup(drone), viewer: new BeidouGrid.GridViewer(other, airspace) });
      const { alive } = watch(other.getContext('webgl2'));
      state.group.setInstances(reactive({ positions: Float64Array.of(117.002, 39.001, 150) }));
      state.viewer.add(state.group);
      state.viewer.setCamera(reactive({ position: [117.002, 39.001, 800] }));
      await state.viewer.settled();
      const made = alive.size;
      const waiting = refusalOf(() => state.viewer.settled());
      airspace.destroy();
      const wheel = new WheelEvent('wheel', { cancelable: true, deltaY: 1 });
      other.dispatchEvent(wheel);
      state.group.destroy();
      const traces = [wheel.defaultPrevented, other.style.touchAction, other.hasAttribute('tabindex')];
      return { made, left: alive.size, traces, codes: [await waiting, await refusalOf(() => state.viewer.zoomTo())] };
    });
    assert.ok(result.made > 20);
    assert.deepEqual(result, {
      made: result.made,
      left: 0,
      traces: [false, '', false],
      codes: ['destroyed', 'destroyed'],
    });
  });

  it("runs the example page, without isolation and without 'unsafe-eval'", async () => {
    const server = await serve(root);
    const example = await page
      .context()
      .browser()
      .newPage({ viewport: { width: 480, height: 320 }, reducedMotion: 'reduce' });
    try {
      const errors = [];
      example.on('pageerror', (error) => errors.push(error.message));
      await example.route('**/index.html', async (route) => {
        const headers = { 'content-security-policy': "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:" };
        await route.fulfill({ path: `${root}/examples/viewer/index.html`, headers });
      });
      await example.goto(`${server.url}/examples/viewer/index.html`);
      const counts = await example.evaluate(async () => {
        await import('./main.js');
        const { Picture } = await import('/wasm-tests/browser/stage.js');
        await Promise.all([viewer.settled(), globalThis.minimap.settled()]);
        const isRed = (red, green) => red > 2 * green;
        return [...document.querySelectorAll('canvas')].map((each) => new Picture(each).count(isRed));
      });
      assert.deepEqual(errors, []);
      assert.ok(counts[0] > 3000 && counts[1] > 50, String(counts));
    } finally {
      await example.close();
      server.close();
    }
  });
});
