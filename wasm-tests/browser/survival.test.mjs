// Leaks, growth of the memory, and dead workers, under a live renderer.
/* global Picture, Stage, rectangle, own, stage, airspace, workers, onGpu, pause */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { openStage } from './support.mjs';

/** In the page: keeps a list of the workers, and a count of the objects on the GPU. */
function instrument() {
  globalThis.workers = [];
  globalThis.Worker = new Proxy(Worker, { construct: (Real, args) => workers[workers.push(new Real(...args)) - 1] });
  globalThis.onGpu = new Set();
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'VertexArray', 'Texture', 'Framebuffer', 'Renderbuffer']) {
    gl[`create${kind}`] = new Proxy(gl[`create${kind}`], {
      apply(...call) {
        const made = Reflect.apply(...call);
        onGpu.add(made);
        return made;
      },
    });
    gl[`delete${kind}`] = new Proxy(gl[`delete${kind}`], {
      apply: (real, context, [made]) => (onGpu.delete(made), real.call(context, made)),
    });
  }
  globalThis.pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** In the page: a grid of the test's own, and a stage that looks at a red block. */
async function setUp() {
  workers.length = 0;
  globalThis.own = await BeidouGrid.loadGrid({ threads: 1 });
  globalThis.airspace = own.createAirspace();
  const geometry = rectangle(117, 39, 117.004, 39.003);
  await airspace.add({ id: 'block', geometry, lower: 0, upper: 240, reference: 'ellipsoid', color: 'red' });
  globalThis.stage = new Stage({ width: 120, height: 90 });
  stage.lookAt([117.002, 39.0015, 120], 0, -30, 900);
}

for (const [threading, cesium] of Object.entries({ pthreads: 'cesium', worker: 'cesium-oldest' })) {
  describe(threading, () => {
    let page, run, close;
    before(async () => {
      ({ page, run, close } = await openStage({ cesium, isolated: threading === 'pthreads' }));
      await run(instrument);
    });
    after(() => close());
    beforeEach(() => run(setUp));
    afterEach(() => run(() => (stage.destroy(), own.destroy())));

    /** After one round to warm up, `rounds` more must leave everything as it was. */
    async function checkForLeaks(rounds, round) {
      const session = await page.context().newCDPSession(page);
      const measure = async () => {
        const counts = await run(() => pause(200).then(() => ({ bytes: own.allocatedBytes, onGpu: onGpu.size })));
        await page.requestGC();
        const { jsEventListeners } = await session.send('Memory.getDOMCounters');
        return { ...counts, listeners: jsEventListeners, workers: await run(() => workers.length) };
      };
      await run(round, 0);
      const before = await measure();
      for (let i = 1; i <= rounds; i++) await run(round, i);
      const { bytes, ...counts } = await measure();
      assert.deepEqual({ ...counts, bytes: before.bytes }, before);
      // The queues keep the room that they once needed.
      assert.ok(bytes - before.bytes < 8192, `${bytes - before.bytes} bytes are left`);
    }

    it('keeps nothing of 50 primitives, most of them removed in mid-generation', () =>
      checkForLeaks(50, async (i) => {
        const primitive = stage.add(airspace, { style: i % 2 ? 'cells' : 'shell', level: 6 });
        if (i % 25 === 0) {
          await stage.settle(primitive);
          stage.scene.pick(new Cesium.Cartesian2(60, 45));
        }
        stage.render();
        stage.scene.primitives.remove(primitive);
      }));

    it('keeps nothing of 20 viewers, destroyed at once, in mid-generation or settled', () =>
      checkForLeaks(20, async (i) => {
        globalThis.canvas ??= document.body.appendChild(document.createElement('canvas'));
        globalThis.canvas.style.cssText = 'width: 60px; height: 45px';
        const viewer = new BeidouGrid.GridViewer(globalThis.canvas, airspace, { level: 6 });
        if (i % 10 === 0) await viewer.settled();
        else if (i % 2 === 0) while (viewer.stats.activeTiles === 0) await pause(5);
        viewer.destroy();
      }));

    it('ends its workers with the grid, and takes its renderers with it', async () => {
      const ended = page.waitForEvent('worker').then((worker) => worker.waitForEvent('close'));
      const codes = await run(async () => {
        const doomed = await BeidouGrid.loadGrid();
        const zones = doomed.createAirspace();
        const primitive = stage.add(zones);
        const viewer = new BeidouGrid.GridViewer(document.createElement('canvas'), zones);
        const pending = [primitive.settled(), viewer.settled()];
        for (const thing of [doomed, doomed, primitive, viewer]) thing.destroy();
        stage.render();
        const uses = [primitive, viewer].flatMap((dead) => [
          dead.settled(),
          Promise.try(() => dead.stats),
          Promise.try(() => dead.setOptions({})),
          Promise.try(() => dead.pick({ x: 0, y: 0 })),
        ]);
        return (await Promise.allSettled([...pending, ...uses])).map(({ reason }) => reason?.code);
      });
      assert.deepEqual(codes, Array(10).fill('destroyed'));
      await ended;
    });

    it('draws the same while the memory grows under both renderers', async () => {
      const { growths, differences, covered } = await run(async () => {
        const ballast = own.createAirspace();
        const corner = (_, i) => [100 + 0.01 * Math.cos(i / 8000), 20 + 0.01 * Math.sin(i / 8000)];
        const geometry = { type: 'Polygon', coordinates: [Array.from({ length: 50_000 }, corner)] };
        const { value: tile } = await airspace.instances('block', 3)[Symbol.asyncIterator]().next();
        let growths = 0;
        async function grow() {
          for (const size = tile.matrices.buffer.byteLength; size === tile.matrices.buffer.byteLength;) {
            await ballast.add({ geometry, lower: 0, upper: 1, reference: 'ellipsoid' });
          }
          growths++;
        }
        async function picturesWith(disturb) {
          const canvas = document.body.appendChild(document.createElement('canvas'));
          canvas.style.cssText = 'width: 120px; height: 90px';
          const viewer = new BeidouGrid.GridViewer(canvas, airspace, { style: 'cells', level: 6 });
          const primitive = stage.add(airspace);
          for (const color of ['blue', 'white', 'lime']) {
            stage.render();
            await new Promise(requestAnimationFrame);
            await disturb();
            await airspace.update('block', { color });
          }
          await viewer.settled();
          const pictures = [await stage.settle(primitive), new Picture(canvas)];
          stage.scene.primitives.remove(primitive);
          viewer.destroy();
          return pictures;
        }
        const [disturbed, calm] = [await picturesWith(grow), await picturesWith(() => {})];
        const covered = calm.map((picture) => picture.count((r, g) => g > 2 * r && g > 60));
        return { growths, covered, differences: calm.map((picture, i) => picture.difference(disturbed[i], 8)) };
      });
      assert.equal(growths, 3);
      assert.ok(Math.min(...covered) > 500 && Math.max(...differences) < 0.01, `${covered} ${differences}`);
    });

    it('when the workers are lost, says so once, rejects settled(), and still shows the zone', async () => {
      const { heard, rejections, covered } = await run(async () => {
        const heard = [];
        const primitive = stage.add(airspace, { onError: ({ code }) => heard.push(code) });
        const pending = primitive.settled().catch(({ code }) => code);
        // No frame is drawn, so only the deaths can end that promise.
        while (!(await Promise.race([pending, pause(5)]))) workers.at(-1).dispatchEvent(new ErrorEvent('error'));
        for (let i = 0; i < 3; i++) stage.render();
        const rejections = [await pending, await primitive.settled().catch(({ code }) => code)];
        return { heard, rejections, covered: stage.picture().count() };
      });
      assert.deepEqual([heard, rejections], [['worker-lost'], ['worker-lost', 'worker-lost']]);
      assert.ok(covered > 1000, String(covered));
    });

    it('when the module crashes, says so once, and keeps the last picture in its place', async () => {
      const { heard, mismatch, moved } = await run(async () => {
        const heard = [];
        const primitive = stage.add(airspace, { level: 5, onError: ({ code }) => heard.push(code) });
        const there = await stage.settle(primitive);
        stage.scene.camera.moveRight(150);
        const here = await stage.settle(primitive);
        // The module reads this in mid-call, so to its caller it is a trap.
        const trap = new Float64Array(2);
        trap.subarray = () => ({
          get length() {
            throw new WebAssembly.RuntimeError('unreachable');
          },
        });
        await Promise.try(() => own.encodeMany(trap, 7, 2)).catch(() => {});
        stage.scene.camera.moveLeft(150);
        for (let i = 0; i < 3; i++) stage.render();
        return { heard, mismatch: there.mismatch(stage.picture()), moved: there.mismatch(here) };
      });
      assert.deepEqual(heard, ['crashed']);
      assert.ok(mismatch < 0.01 && moved > 0.2, `${mismatch} ${moved}`);
    });

    it('names what is missing of Cesium', async () => {
      const message = await run(() => {
        const cesium = { ...Cesium, Cartesian3: undefined, Color: undefined };
        return Promise.try(() => new BeidouGrid.GridPrimitive(airspace, { cesium })).catch((error) => error.message);
      });
      assert.match(message, /lacks Cartesian3, Color\./);
    });

    it('names the version of Cesium that it needs', async () => {
      const messages = await run(() =>
        ['1.95', '1.103.2', '1.104', '2.0.0'].map((VERSION) => {
          try {
            new BeidouGrid.GridPrimitive(airspace, { cesium: { ...Cesium, VERSION } }).destroy();
            return 'taken';
          } catch ({ code, message }) {
            return `${code}: ${message}`;
          }
        }),
      );
      const refusal = (version) => `old-cesium: This is CesiumJS ${version}. Version 1.104 or later is needed.`;
      assert.deepEqual(messages, [refusal('1.95'), refusal('1.103.2'), 'taken', 'taken']);
    });
  });
}
