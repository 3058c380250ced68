// What the picture must tell an operator.
/* global grid, Stage, rectangle, stage, airspace, zone, middle */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, it } from 'node:test';
import { openStage } from './support.mjs';

let run, close;
before(async () => ({ run, close } = await openStage()));
after(() => close());
beforeEach(() =>
  run(() => {
    globalThis.stage = new Stage({ width: 160, height: 120 });
    globalThis.airspace = grid.createAirspace();
    globalThis.middle = new Cesium.Cartesian2(80, 60);
    /** A square round 117°E, 39°N. */
    globalThis.zone = (id, half, upper, more) => {
      const geometry = rectangle(117 - half, 39 - half, 117 + half, 39 + half);
      return airspace.add({ id, geometry, lower: 0, upper, reference: 'ellipsoid', color: 'red', ...more });
    };
  }),
);
afterEach(() => run(() => (stage.destroy(), airspace.destroy())));

it('fades the walls of an unlimited zone upward, unless told to draw them all', async () => {
  const { reds, closed } = await run(async () => {
    await zone('open', 0.004, Infinity);
    stage.lookAt([117, 39, 500], 0, 0, 2500);
    const primitive = stage.add(airspace, { edges: false });
    const wall = (picture, height) => picture.at(stage.project([117, 38.996, height]))[0];
    const picture = await stage.settle(primitive);
    primitive.setOptions({ unlimitedHeight: Infinity });
    const closed = wall(await stage.settle(primitive), 1100);
    return { reds: [40, 400, 1100].map((height) => wall(picture, height)), closed };
  });
  assert.ok(
    reds[0] > 70 && reds[0] > 1.5 * reds[1] && reds[1] > 10 && reds[2] === 0 && closed > 70,
    `${reds} ${closed}`,
  );
});

it("shows a small zone inside a large one, a selected one more, and follows a colour's alpha", async () => {
  const { alone, half, nested, selected } = await run(async () => {
    await zone('airport', 0.02, 900);
    stage.lookAt([117, 39, 100], 0, -30, 6000);
    const primitive = stage.add(airspace, { edges: false });
    const red = async () => (await stage.settle(primitive)).at(middle)[0];
    const alone = await red();
    await airspace.update('airport', { color: 'rgba(255, 0, 0, 0.5)' });
    const half = await red();
    await airspace.update('airport', { color: 'red' });
    await zone('notice', 0.003, 200);
    const nested = await red();
    primitive.setOptions({ selected: 'notice' });
    return { alone, half, nested, selected: await red() };
  });
  assert.ok(Math.abs(half / alone - 0.5) < 0.05, `${alone} ${half}`);
  assert.ok(nested > 1.4 * alone && selected > 1.15 * nested, `${alone} ${nested} ${selected}`);
});

it('lets the map show through thousands of cells, from outside and from inside', async () => {
  const greens = await run(async () => {
    await zone('block', 0.002, 200);
    stage.scene.backgroundColor = Cesium.Color.LIME;
    const primitive = stage.add(airspace, { style: 'cells', budget: { cells: 20_000 } });
    const greens = [];
    for (const range of [700, 20]) {
      stage.lookAt([117, 39, 100], 20, -30, range);
      const picture = await stage.settle(primitive);
      greens.push(picture.count((r, g) => r > 20 && g > 100) / picture.count((r) => r > 20));
    }
    return greens;
  });
  assert.ok(Math.min(...greens) > 0.8, `${greens}`);
});

it('keeps the haze of deep cells as dense as in Columbus view, where all are drawn', async () => {
  const [thinned, whole] = await run(async () => {
    const geometry = rectangle(0, 0, 0.002, 0.002);
    await zone('block', 0, 200, { geometry });
    const primitive = stage.add(airspace, { style: 'cells', edges: false, lod: { distances: { 7: 1e4 } } });
    const reds = [];
    for (const mode of [Cesium.SceneMode.SCENE3D, Cesium.SceneMode.COLUMBUS_VIEW]) {
      stage.scene.mode = mode;
      const orientation = { heading: 0.5, pitch: -0.4, roll: 0 };
      stage.scene.camera.setView({ destination: Cesium.Cartesian3.fromDegrees(-0.001, -0.003, 300), orientation });
      const picture = await stage.settle(primitive);
      reds.push(picture.data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0) / picture.count());
    }
    return reds;
  });
  assert.ok(Math.abs(thinned / whole - 1) < 0.015 && whole > 80, `${thinned} ${whole}`);
});

it('shows an eye inside the one box that a small budget leaves that it is inside', async () => {
  const red = await run(async () => {
    await zone('block', 0.002, 200, { geometry: rectangle(117.001, 39.001, 117.005, 39.005) });
    stage.lookAt([117.003, 39.003, 100], 20, 0, 10);
    return (await stage.settle(stage.add(airspace, { style: 'cells', budget: { cells: 1 } }))).at(middle)[0];
  });
  assert.ok(red > 25, `${red}`);
});

it('does not let a keep-in zone dim the keep-out zones within it', async () => {
  const [alone, within] = await run(async () => {
    await zone('out', 0.004, 100);
    stage.lookAt([117, 39, 100], 0, -60, 4000);
    const primitive = stage.add(airspace, { edges: false });
    const alone = (await stage.settle(primitive)).at(middle);
    await zone('in', 0.015, 300, { role: 'keep-in', color: 'lime' });
    return [alone, (await stage.settle(primitive)).at(middle)];
  });
  assert.ok(within[0] > 0.85 * alone[0] && within[1] > 10 && within[1] < within[0] / 2, `${alone} ${within}`);
});

it("follows the scene's vertical exaggeration, in the picture and in picks", async () => {
  const result = await run(async () => {
    await zone('high', 0.002, 1100, { lower: 1000 });
    Object.assign(stage.scene, { verticalExaggeration: 3, verticalExaggerationRelativeHeight: 100 });
    stage.lookAt([117, 39, 2950], 0, 0, 900);
    const primitive = stage.add(airspace);
    const isDrawn = (await stage.settle(primitive)).at(middle)[0] > 50;
    const { bottom, top } = primitive.pick(middle);
    return [isDrawn, bottom <= 1050 && top >= 1050];
  });
  assert.deepEqual(result, [true, true]);
});

it('picks nested zones, but none that terrain hides', async () => {
  const picks = await run(async () => {
    await zone('outer', 0.004, 300);
    await zone('inner', 0.001, 200);
    const callback = () => new Float32Array(4).fill(600);
    stage.scene.terrainProvider = new Cesium.CustomHeightmapTerrainProvider({ width: 2, height: 2, callback });
    stage.scene.globe.show = true;
    stage.lookAt([117, 39, 100], 0, -80, 3000);
    const primitive = stage.add(airspace);
    await stage.settle(primitive);
    return [false, true].map((hides) => {
      stage.scene.globe.depthTestAgainstTerrain = hides;
      return primitive.pickAll(middle).map(({ zoneId }) => zoneId);
    });
  });
  assert.deepEqual(picks, [['outer', 'inner'], []]);
});

it("names the building under Cesium's own pick, where a stand-in is drawn for it", async () => {
  const { picked, kinds } = await run(async () => {
    const at = (i) => [117 + (i % 20) * 0.0005, 39 + Math.floor(i / 20) * 0.0005];
    for (let i = 0; i < 400; i++) {
      const [lon, lat] = at(i);
      await zone(`b${i}`, 0, 20, { geometry: rectangle(lon - 2e-4, lat - 2e-4, lon + 2e-4, lat + 2e-4) });
    }
    const primitive = stage.add(airspace);
    const picked = [];
    for (const i of [189, 190, 211]) {
      stage.lookAt([...at(i), 20], 0, -89, 12_000);
      await stage.settle(primitive);
      const centre = new Cesium.Cartesian2(80, 60);
      picked.push([stage.scene.pick(centre, 1, 1)?.id, primitive.pick(centre)?.zoneId]);
    }
    return { picked, kinds: primitive.stats.activeCells };
  });
  assert.ok(kinds < 200);
  assert.deepEqual(
    picked,
    [189, 190, 211].map((i) => [`b${i}`, `b${i}`]),
  );
});

it('draws the same street when it leaves out what is hidden, and still shows another colour behind', async () => {
  const views = await run(async () => {
    for (let i = 0; i < 900; i++) {
      const [lon, lat] = [116.994 + (i % 30) * 0.0004, 39 + Math.floor(i / 30) * 0.0004];
      const geometry = rectangle(lon, lat, lon + 0.00025, lat + 0.00025);
      await zone(`b${i}`, 0, 10 + ((i * i * 37) % 90), { geometry, color: i === 225 ? 'red' : 'blue' });
    }
    const primitive = stage.add(airspace);
    const views = [];
    for (const [heading, pitch] of [
      [0, -2],
      [35, -15],
    ]) {
      stage.lookAt([117, 39.003, 20], heading, pitch, 420);
      primitive.setOptions({ slice: undefined });
      const picture = await stage.settle(primitive);
      // With a slice, even one that cuts nothing, every face is drawn.
      primitive.setOptions({ slice: 5000 });
      const whole = await stage.settle(primitive);
      views.push({ difference: picture.difference(whole, 8), reds: picture.count((r, g) => r > g + 5) });
    }
    return views;
  });
  assert.ok(
    views.every(({ difference, reds }) => difference < 0.005 && reds > 20),
    JSON.stringify(views),
  );
});

it('draws and picks the empty grid, and a far aircraft in the colour of its mesh', async () => {
  const result = await run(async () => {
    stage.lookAt([117.00003, 39.00003, 120], 0, -50, 100);
    const primitive = stage.add(airspace, { lattice: { height: 120 } });
    const lines = (await stage.settle(primitive)).count((r, g, b) => b > 60) / (160 * 120);
    const { code, zoneId } = primitive.pick(middle);
    primitive.show = false;
    const positions = Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0);
    const colors = Float32Array.from({ length: 12 }, (_, i) => i % 2);
    const group = grid.createLodGroup({
      mesh: { positions, colors, indices: Uint16Array.of(0, 1, 2) },
      minimumPixelSize: 20,
    });
    group.setInstances({ positions: Float64Array.of(0, 0, 0, 117, 39, 100) });
    const fleet = stage.scene.primitives.add(new BeidouGrid.LodGroupPrimitive(group));
    stage.lookAt([117, 39, 100], 0, -89, 20_000);
    stage.render();
    const green = stage.picture().count((r, g) => g > 100 && r === 0);
    const picks = [fleet.pick(middle), fleet.pick({ x: 110, y: 60 })];
    group.destroy();
    return { lines, green, found: [code === grid.encode([117.00003, 39.00003, 120], 7), zoneId, ...picks] };
  });
  assert.ok(
    result.lines > 0.05 && result.lines < 0.4 && result.green > 70 && result.green < 130,
    JSON.stringify(result),
  );
  assert.deepEqual(result.found, [true, undefined, 1, undefined]);
});
