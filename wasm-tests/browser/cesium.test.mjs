/* global grid, Stage, rectangle, sample, stage, airspace, block, middle */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { CESIUMS, openStage } from './support.mjs';

/** In the page: a stage that looks at a red block of 0–240 m, from the south. */
async function setUp() {
  globalThis.stage = new Stage({ width: 240, height: 180 });
  globalThis.airspace = grid.createAirspace();
  globalThis.block = { geometry: rectangle(117, 39, 117.004, 39.003), lower: 0, upper: 240, reference: 'ellipsoid' };
  await airspace.add({ ...block, id: 'block', color: 'red' });
  stage.lookAt([117.002, 39.0015, 120], 0, -30, 900);
  globalThis.middle = new Cesium.Cartesian2(120, 90);
}

// Between them, the two versions also try both builds.
for (const [index, cesium] of CESIUMS.entries()) {
  const isolated = index === 0;
  describe(`${cesium}, ${isolated ? 'isolated' : 'plain'} page`, () => {
    let run, close;
    before(async () => ({ run, close } = await openStage({ cesium, isolated })));
    after(() => close());
    beforeEach(() => run(setUp));
    afterEach(() => run(() => (stage.destroy(), airspace.destroy())));

    it('draws the six zones with the build that can run', async () => {
      const { threading, red, amber } = await run(async () => {
        await airspace.load(await sample());
        stage.lookAt([117.14, 39.12, 800], 200, -40, 12_000);
        const picture = await stage.settle(stage.add(airspace));
        const red = picture.count((r, g) => r > 60 && g < r / 2);
        return { threading: grid.threading, red, amber: picture.count((r, g, b) => g > r / 2 && b < g / 2) };
      });
      assert.equal(threading, isolated ? 'pthreads' : 'worker');
      assert.ok(red > 1500 && amber > 1000, `${red} ${amber}`);
    });

    it('switches fill and edges with no upload, and fades edges with distance', async () => {
      const result = await run(async () => {
        const primitive = stage.add(airspace, { style: 'cells', level: 5 });
        const both = (await stage.settle(primitive)).count();
        const gl = stage.scene.context._gl;
        let uploads = 0;
        gl.bufferData = gl.bufferSubData = gl.texSubImage2D = () => uploads++;
        const drawn = async (options) => (primitive.setOptions(options), (await stage.settle(primitive)).count());
        const edges = await drawn({ fill: false });
        const faded = await drawn({ edgeFadeDistance: 500 });
        return { both, edges, faded, fill: await drawn({ fill: true, edges: false }), uploads };
      });
      assert.ok(result.edges > 500 && result.edges < 0.7 * result.both && result.fill > 0.9 * result.both);
      assert.deepEqual([result.faded, result.uploads], [0, 0]);
    });

    it('makes nothing on the GPU for what is out of view', async () => {
      const made = await run(async () => {
        stage.scene.camera.lookRight(Math.PI);
        const primitive = stage.add(airspace);
        await stage.settle(primitive);
        let uploads = 0;
        const gl = stage.scene.context._gl;
        const upload = gl.texSubImage2D.bind(gl);
        gl.texSubImage2D = (...args) => (uploads++, upload(...args));
        await airspace.add({ ...block, upper: 500 });
        await stage.settle(primitive);
        const behind = uploads;
        stage.scene.camera.lookRight(Math.PI);
        await stage.settle(primitive);
        return [behind, uploads > 0];
      });
      assert.deepEqual(made, [0, true]);
    });

    it('asks for frames under requestRenderMode, and only while it needs them', async () => {
      const result = await run(async () => {
        Object.assign(stage.scene, { requestRenderMode: true, maximumRenderTimeChange: Infinity });
        const tick = async (ticks) => (await stage.renderUntil(() => --ticks === 0), stage.picture().at(middle));
        await tick(10);
        const primitive = stage.add(airspace);
        const added = await tick(5);
        await stage.settle(primitive);
        const idleFrames = await stage.idleFrames();
        await airspace.update('block', { color: 'blue' });
        const recoloured = await tick(3);
        primitive.show = false;
        return { added, idleFrames, recoloured, hidden: await tick(3) };
      });
      assert.ok(result.added[0] > 60 && result.recoloured[2] > 60 && result.recoloured[2] > result.recoloured[0]);
      assert.deepEqual([result.idleFrames, result.hidden], [0, [0, 0, 0]]);
    });

    it('rests, and picks nothing, in a collection that is hidden', async () => {
      const result = await run(async () => {
        Object.assign(stage.scene, { requestRenderMode: true, maximumRenderTimeChange: Infinity });
        const collection = stage.scene.primitives.add(new Cesium.PrimitiveCollection());
        const primitive = collection.add(new BeidouGrid.GridPrimitive(airspace));
        await stage.settle(primitive);
        const shown = primitive.pick(middle)?.zoneId;
        collection.show = false;
        await stage.settle(primitive);
        return [shown, primitive.pick(middle), await stage.idleFrames()];
      });
      assert.deepEqual(result, ['block', undefined, 0]);
    });

    it('draws both halves of a zone at 180° on a flat map, and rests', async () => {
      const result = await run(async () => {
        Object.assign(stage.scene, { requestRenderMode: true, maximumRenderTimeChange: Infinity });
        await airspace.add({ ...block, id: 'across', geometry: rectangle(179.8, -17.1, -179.85, -16.9) });
        const primitive = stage.add(airspace);
        const look = (lon) => {
          stage.scene.camera.setView({ destination: Cesium.Cartesian3.fromDegrees(lon, -17, 60_000) });
          return stage.settle(primitive);
        };
        stage.scene.morphTo2D(0);
        const map = await look(179.99);
        const sides = [-60, 60].map((offset) => new Cesium.Cartesian2(middle.x + offset, middle.y));
        const found = sides.map((side) => map.at(side)[0] > 50 && stage.scene.pick(side)?.id);
        const idleFrames = await stage.idleFrames();
        stage.scene.morphToColumbusView(0);
        for (const lon of [179.9, -179.9]) found.push((await look(lon)).at(middle)[0] > 50);
        return [...found, idleFrames];
      });
      assert.deepEqual(result, ['across', 'across', true, true, 0]);
    });

    it('keeps a nested zone and an object inside visible, and shows that one is inside', async () => {
      const result = await run(async () => {
        const primitive = stage.add(airspace, { edges: false });
        const alone = (await stage.settle(primitive)).at(middle);
        await airspace.add({
          ...block,
          geometry: rectangle(117.0015, 39.001, 117.0025, 39.002),
          upper: 180,
          color: 'lime',
        });
        const nested = (await stage.settle(primitive)).at(middle);
        const points = stage.scene.primitives.add(new Cesium.PointPrimitiveCollection());
        points.add({ position: Cesium.Cartesian3.fromDegrees(117.002, 39.0015, 120), color: Cesium.Color.BLUE });
        const object = (await stage.settle(primitive)).at(middle);
        stage.lookAt([117.0035, 39.0015, 120], 90, 0, 5);
        return { alone, nested, object, inside: (await stage.settle(primitive)).count() };
      });
      assert.ok(result.alone[1] < 5 && result.nested[1] > 50 && result.object[2] > 60, JSON.stringify(result));
      assert.equal(result.inside, 240 * 180);
    });

    it("takes part in Cesium's picking, but not in its heights", async () => {
      const result = await run(async () => {
        await airspace.add({
          ...block,
          id: 'inner',
          geometry: rectangle(117.001, 39.001, 117.003, 39.002),
          upper: 200,
        });
        const { scene } = stage;
        const centre = Cesium.Cartesian3.fromDegrees(117.002, 39.0015, 120);
        const geometry = Cesium.BoxGeometry.fromDimensions({ dimensions: new Cesium.Cartesian3(30, 30, 30) });
        const modelMatrix = Cesium.Transforms.eastNorthUpToFixedFrame(centre);
        const geometryInstances = new Cesium.GeometryInstance({ id: 'drone', geometry, modelMatrix });
        const appearance = new Cesium.MaterialAppearance({ translucent: false, flat: true });
        scene.primitives.add(new Cesium.Primitive({ geometryInstances, appearance, asynchronous: false }));
        const primitive = stage.add(airspace);
        await stage.settle(primitive);
        const first = scene.pick(middle);
        const drill = () => scene.drillPick(middle, 9).map(({ id }) => id);
        const found = { isOurs: first.primitive === primitive, first: first.id, drilled: drill(), again: drill() };
        const heights = [
          scene.sampleHeight(Cesium.Cartographic.fromCartesian(centre)),
          Cesium.Cartographic.fromCartesian(scene.clampToHeight(centre)).height,
        ];
        primitive.setOptions({ allowPicking: false });
        return { ...found, heights: heights.map(Math.round), clickThrough: scene.pick(middle).id };
      });
      const all = ['block', 'inner', 'drone'];
      assert.deepEqual(result, {
        isOurs: true,
        first: 'block',
        drilled: all,
        again: all,
        heights: [135, 135],
        clickThrough: 'drone',
      });
    });

    it('picks a cell against the sky, twice over, and highlights it', async () => {
      const result = await run(async () => {
        stage.lookAt([117.00203, 39, 200], 0, 20, 150);
        const primitive = stage.add(airspace);
        const plain = (await stage.settle(primitive)).at(middle);
        const [cell, again] = [primitive.pick(middle), primitive.pick(middle)];
        primitive.setOptions({ highlight: cell.code });
        const marked = (await stage.settle(primitive)).at(middle);
        return { cell, again, expected: grid.encode([117.00203, 39.00001, 200], 7), gain: marked[2] - plain[2] };
      });
      assert.deepEqual([result.cell.code, result.cell.zoneId, result.again], [result.expected, 'block', result.cell]);
      assert.ok(result.gain > 40, `${result.gain}`);
    });

    it("follows the scene's clock", async () => {
      const covered = await run(async () => {
        await airspace.update('block', { active: [{ start: '2027-01-01T08:00Z', end: '2027-01-01T09:00Z' }] });
        const primitive = stage.add(airspace, { followClock: true });
        const covered = [];
        for (const time of ['07:59', '08:30', '09:01']) {
          stage.widget.clock.currentTime = Cesium.JulianDate.fromIso8601(`2027-01-01T${time}Z`);
          const isDrawn = (await stage.settle(primitive)).count() > 0;
          primitive.setOptions({ highlight: undefined });
          covered.push(isDrawn, primitive.pick(middle) !== undefined);
        }
        return covered;
      });
      assert.deepEqual(covered, [false, false, true, true, false, false]);
    });

    it("answers Cesium's pick for a camera that has not been drawn yet", async () => {
      const found = await run(async () => {
        await airspace.add({ ...block, id: 'far', geometry: rectangle(118, 39, 118.004, 39.003) });
        await stage.settle(stage.add(airspace));
        return [117.02, 118.002].map((lon) => {
          stage.lookAt([lon, 39.0015, 120], 0, -30, 900);
          return stage.scene.pick(middle)?.id;
        });
      });
      assert.deepEqual(found, [undefined, 'far']);
    });

    for (const level of [9, 10]) {
      it(`holds cells of level ${level} still, with no cracks, from 1 m`, async () => {
        const result = await run(async (level) => {
          // A slanting wall, 2 km tall, that fills the picture.
          const ring = [
            [117, 39],
            [117.002, 39.0005],
            [117.001, 39.002],
          ];
          await airspace.update('block', { geometry: { type: 'Polygon', coordinates: [ring] }, upper: 2000 });
          stage.scene.camera.frustum.near = 0.1;
          stage.lookAt([117.001, 39.00025, 1700], 0, 0, 1);
          const primitive = stage.add(airspace, { level, deferWhileMoving: { levels: [] } });
          const first = await stage.settle(primitive);
          const finest = primitive.stats.activeCellsByLevel[level];
          // Floats at the Earth's radius are 0.5 m apart. A tenth of a millimetre must move nothing, and 5 mm must.
          const moved = async (metres) => (
            stage.scene.camera.moveRight(metres),
            first.difference(await stage.settle(primitive), 40)
          );
          const [still, shifted] = [await moved(0.0001), await moved(0.005)];
          primitive.setOptions({ edges: false });
          const cracks = (await stage.settle(primitive)).count((red) => red < 50);
          return { finest, still, shifted, cracks };
        }, level);
        assert.ok(result.finest > 0 && result.still < 0.01 && result.shifted > 0.03, JSON.stringify(result));
        assert.equal(result.cracks, 0);
      });
    }

    it('follows the hills of a terrain provider', async () => {
      const result = await run(async () => {
        const hill = (lon, lat) => 400 + 150 * Math.sin(lon * 700) * Math.cos(lat * 900);
        const provider = new Cesium.CustomHeightmapTerrainProvider({
          width: 33,
          height: 33,
          callback(x, y, level) {
            const size = 180 / 2 ** level;
            const at = (i) => hill(-180 + size * (x + (i % 33) / 32), 90 - size * (y + Math.floor(i / 33) / 32));
            return Float32Array.from({ length: 33 * 33 }, (_, i) => at(i));
          },
        });
        const hilly = grid.createAirspace({ ground: BeidouGrid.groundFromTerrain(provider) });
        await hilly.add({ ...block, upper: 120, reference: 'ground' });
        const primitive = stage.add(hilly);
        const misses = [];
        for (const [lon, lat] of [
          [117.0005, 39.0005],
          [117.002, 39.0015],
          [117.0035, 39.0025],
        ]) {
          stage.lookAt([lon, lat, 0], 0, -89.99, 1200);
          const isDrawn = (await stage.settle(primitive)).at(middle)[0] > 50;
          misses.push(isDrawn && primitive.pick(middle).top - hill(lon, lat) - 120);
        }
        hilly.destroy();
        return misses;
      });
      assert.ok(
        result.every((miss) => miss !== false && miss >= 0 && miss < 60),
        `${result}`,
      );
    });
  });
}
