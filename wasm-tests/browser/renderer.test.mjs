/* global grid, Picture, rectangle, BARE, addCanvas, nextFrames, pictureOf, refusalOf, watch */
/* global airspace, ORIGIN, stateOf, THREE, ThreeStage */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { openStage } from './support.mjs';

describe('GridRenderer, in three.js', () => {
  let page, run, close;
  before(async () => {
    ({ page, run, close } = await openStage());
    await run(
      async () => void Object.assign(globalThis, await import('./viewer-stage.js'), await import('./three-stage.js')),
    );
  });
  after(() => close());

  beforeEach(() =>
    run(async () => {
      globalThis.airspace = grid.createAirspace();
      const geometry = rectangle(116.997, 38.999, 117.003, 39.002);
      await airspace.add({ id: 'block', geometry, lower: 0, upper: 120, reference: 'ellipsoid', color: '#ff0000' });
    }),
  );
  afterEach(() =>
    run(() => {
      airspace.destroy();
      for (const canvas of document.querySelectorAll('body > canvas')) {
        canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
        canvas.remove();
      }
    }),
  );

  it("draws and picks what the viewer does, in both styles and projections, whatever the host's far plane", async () => {
    const results = await run(async () => {
      const stage = new ThreeStage(airspace);
      const canvas = addCanvas();
      const viewer = new BeidouGrid.GridViewer(canvas, airspace, { ...BARE, level: 6 });
      const results = [];
      for (const [style, orthographicHeight] of [['shell'], ['cells'], ['shell', 600]]) {
        if (orthographicHeight) {
          stage.camera = new THREE.OrthographicCamera(-400, 400, 300, -300, -2000, -1500).rotateX(-Math.PI / 2);
        }
        viewer.setCamera({ position: [117, 39, 1000], orthographicHeight });
        for (const each of [viewer, stage.zones]) each.setOptions({ style });
        const [ours, theirs] = [await stage.picture(), await pictureOf(viewer, canvas)];
        const codes = [viewer, stage.zones].map((each) => each.pick({ x: 150, y: 70 }).code);
        results.push({ lit: ours.count(), difference: ours.difference(theirs, 4), codes });
      }
      return results;
    });
    for (const { lit, difference, codes } of results) {
      assert.ok(lit > 5000 && difference < 0.01 && codes[0] === codes[1], JSON.stringify(results));
    }
  });

  for (const settings of [{}, { antialias: true, stencil: true }, { logarithmicDepthBuffer: true }, { target: true }]) {
    it(`is hidden by what is before it, and tints what is in it: ${JSON.stringify(settings)}`, async () => {
      const reds = await run(async (settings) => {
        const stage = new ThreeStage(airspace, settings, { edges: false });
        stage.addPlate(-100, 130);
        stage.addPlate(100, 115);
        const target = settings.target ? new THREE.WebGLRenderTarget(240, 180) : null;
        stage.renderer.setRenderTarget(target);
        await stage.zones.settled();
        return [95, 145].map((x) => {
          const pixel = new Uint8Array(4);
          stage.gl.readPixels(x, 90, 1, 1, stage.gl.RGBA, stage.gl.UNSIGNED_BYTE, pixel);
          return pixel[0];
        });
      }, settings);
      assert.ok(reds[0] === 0 && reds[1] > 40, String(reds));
    });
  }

  it("keeps to the host's viewport, and neither minds nor changes its state", async () => {
    const result = await run(async () => {
      const stage = new ThreeStage(airspace);
      const { gl, renderer, zones } = stage;
      renderer.setViewport(120, 0, 120, 90);
      const plain = await stage.picture();
      zones.setOptions({ onChange: undefined });

      // A renderer's first frame makes its objects, and so touches the most.
      const fresh = new BeidouGrid.GridRenderer(gl, airspace, { level: 6 });
      stage.zones = fresh;
      const changed = new Set();
      const onChange = () => {
        renderer.resetState();
        renderer.setRenderTarget(null);
        renderer.render(stage.scene, stage.camera);
        for (const name of [gl.CULL_FACE, gl.STENCIL_TEST, gl.SAMPLE_ALPHA_TO_COVERAGE]) gl.enable(name);
        gl.disable(gl.DEPTH_TEST);
        gl.frontFace(gl.CW);
        gl.depthFunc(gl.GREATER);
        gl.blendEquation(gl.MIN);
        gl.colorMask(false, true, true, true);
        gl.bindSampler(0, gl.createSampler());
        gl.activeTexture(gl.TEXTURE1);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        const before = stateOf(gl);
        stage.drawZones();
        stateOf(gl).forEach(([name, value], i) => value === before[i][1] || changed.add(name));
      };
      fresh.setOptions({ onChange });
      const difference = plain.difference(await stage.picture(), 0);
      const outside = plain.count((red, green, blue, i) => red > 0 && ((i / 4) % 240 < 120 || i / 4 < 240 * 90));
      const picked = [fresh.pick({ x: 180, y: 130 })?.zoneId, fresh.pick({ x: 60, y: 40 })];
      return { isLit: plain.count() > 1000, outside, difference, changed: [...changed], picked };
    });
    assert.deepEqual(result, { isLit: true, outside: 0, difference: 0, changed: [], picked: ['block', undefined] });
  });

  it('asks for frames only after a change, survives a lost context, and frees all', async () => {
    const result = await run(async () => {
      let frames = 0;
      const stage = new ThreeStage(airspace, {}, { onChange: () => (frames++, stage.draw()) });
      const first = await stage.picture();
      const asksAfter = async (change) => {
        await stage.zones.settled();
        frames = 0;
        await change();
        await nextFrames(3);
        return frames > 0;
      };
      const asks = [await asksAfter(() => {}), await asksAfter(() => (stage.zones.show = false))];
      const hidden = new Picture(stage.canvas).count();
      stage.zones.show = true;

      const extension = stage.gl.getExtension('WEBGL_lose_context');
      extension.loseContext();
      await new Promise((resolve) => stage.canvas.addEventListener('webglcontextlost', resolve));
      stage.drawZones();
      await nextFrames(2);
      const { alive } = watch(stage.gl);
      stage.renderer.render = () => stage.gl.clear(stage.gl.COLOR_BUFFER_BIT);
      extension.restoreContext();
      await new Promise((resolve) => stage.canvas.addEventListener('webglcontextrestored', resolve));
      alive.clear();
      const difference = first.difference(await stage.picture(), 0);
      const hasObjects = alive.size > 5;
      stage.zones.destroy();
      return { asks, hidden, difference, hasObjects, left: alive.size };
    });
    assert.deepEqual(result, { asks: [false, true], hidden: 0, difference: 0, hasObjects: true, left: 0 });
  });

  it('refuses what it cannot do', async () => {
    const codes = await run(async () => {
      const { zones, camera } = new ThreeStage(airspace);
      await zones.settled();
      const good = {
        view: camera.matrixWorldInverse.elements,
        projection: camera.projectionMatrix.elements,
        origin: ORIGIN,
      };
      const actions = [
        () => new BeidouGrid.GridRenderer(addCanvas(), airspace),
        () => zones.setOptions({ opactiy: 1 }),
        () => zones.render({ ...good, orgin: ORIGIN }),
        () => zones.render({ ...good, view: camera.matrixWorldInverse }),
        () => zones.render({ ...good, view: good.projection }),
        () => zones.render({ ...good, projection: good.view }),
        () => zones.render({ ...good, origin: [39, 117] }),
      ];
      return Promise.all(actions.map(refusalOf));
    });
    assert.deepEqual(codes, ['no-webgl2', 'invalid-option', 'invalid-option', ...Array(4).fill('invalid-camera')]);
  });

  for (const name of ['three', 'maplibre']) {
    it(`runs the example page for ${name}, with no network`, { timeout: 120_000 }, async () => {
      const example = await page
        .context()
        .browser()
        .newPage({ viewport: { width: 320, height: 200 } });
      const { origin } = new URL(page.url());
      const faults = [];
      example.on('pageerror', (error) => faults.push(error.message));
      example.on('request', (request) => request.url().includes(origin) || faults.push(request.url()));
      try {
        await example.goto(`${origin}/examples/${name}/index.html`);
        const countRed = async (png) => {
          const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
          return new Picture(image).count((red, green) => red > 1.5 * green);
        };
        while (faults.length === 0 && (await run(countRed, [...(await example.screenshot())])) < 1000);
        assert.deepEqual(faults, []);
      } finally {
        await example.close();
      }
    });
  }
});
