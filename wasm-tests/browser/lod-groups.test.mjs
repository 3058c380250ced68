/* global grid, Stage, Picture, BARE, addCanvas, aim, nextFrames, pictureOf, watch, drone */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { CESIUMS, openStage } from './support.mjs';

for (const cesium of CESIUMS) {
  describe(`LOD groups on ${cesium}`, () => {
    let run, close;
    before(async () => {
      ({ run, close } = await openStage({ cesium }));
      await run(async () => {
        Object.assign(globalThis, await import('./viewer-stage.js'), await import('/examples/viewer/meshes.js'));
      });
    });
    after(() => close());

    it('look the same in both renderers, with one draw for each level and no jitter', async () => {
      const { draws, lit, outline, colors, jitter } = await run(async () => {
        const [stage, canvas, airspace] = [new Stage({ width: 240, height: 180 }), addCanvas(), grid.createAirspace()];
        const viewer = new BeidouGrid.GridViewer(canvas, airspace, { ...BARE, antialias: false });
        const normals = drone.mesh.positions.map((value, i) => value + (i % 3 === 2 ? 0.3 : 0));
        const group = grid.createLodGroup({ ...drone, mesh: { ...drone.mesh, normals }, cullSize: 0.02 });
        const primitive = stage.scene.primitives.add(new BeidouGrid.LodGroupPrimitive(group));
        viewer.add(group);
        const { context } = stage.scene;
        const seen = [watch(canvas.getContext('webgl2')), watch(context._gl)];
        context.glDrawElementsInstanced = context._gl.drawElementsInstanced;

        /** The camera and the drones move together, so the picture must not. */
        const drawAt = async (lon) => {
          const ahead = [2, 8, 9, 20, 30, 40, 200, -5];
          group.setInstances({
            positions: Float64Array.from(
              ahead.flatMap((metres, i) => [lon + (i % 3) * 2e-5, 39 + metres / 111e3, 99.3]),
            ),
            headings: Float32Array.from(ahead, (_, i) => 20 + 50 * i),
            colors: Float32Array.from(ahead.flatMap(() => [1, 0.5, 0.2, 1])),
          });
          const pose = { position: [lon, 39, 100], pitch: -10 };
          viewer.setCamera(pose);
          aim(stage, pose);
          for (const each of seen) each.draws.length = 0;
          const ours = await pictureOf(viewer, canvas);
          stage.render();
          return [ours, stage.picture()];
        };
        const [ours, theirs] = await drawAt(117);
        const moved = await drawAt(117.0000023);
        const result = {
          draws: seen.map((each) => each.draws.toSorted((a, b) => b[0] - a[0])),
          lit: ours.count(),
          outline: ours.mismatch(theirs),
          colors: ours.difference(theirs, 4),
          jitter: [ours, theirs].map((picture, i) => picture.mismatch(moved[i])),
        };
        for (const thing of [primitive, stage, group, airspace]) thing.destroy();
        return result;
      });
      assert.deepEqual(
        draws,
        Array(2).fill([
          [196, 1],
          [40, 2],
          [4, 3],
        ]),
      );
      assert.ok(lit > 1500 && outline < 0.005 && colors < 0.02, String([lit, outline, colors]));
      assert.ok(Math.max(...jitter) < 0.003, String(jitter));
    });

    it('stand where Cesium puts their positions in 2D and Columbus view', async () => {
      const results = await run(async () => {
        const group = grid.createLodGroup({ mesh: (await import('/examples/viewer/meshes.js')).arrow });
        // The first is on the other side of the world. The second points east.
        const at = [117.002, 59.001, 50];
        const [headings, scales] = [Float32Array.of(0, 90), Float32Array.of(100, 100)];
        group.setInstances({ positions: Float64Array.of(-60, -30, 0, ...at), headings, scales });
        const results = [];
        for (const [sceneMode, Projection] of [
          [1, Cesium.WebMercatorProjection],
          [2, Cesium.GeographicProjection],
        ]) {
          const stage = new Stage({ width: 160, height: 120, sceneMode, mapProjection: new Projection() });
          stage.scene.primitives.add(new BeidouGrid.LodGroupPrimitive(group));
          stage.scene.camera.setView({ destination: Cesium.Cartesian3.fromDegrees(117, 59, 1200) });
          stage.render();
          const { x, y } = stage.project(at);
          const isLit = ([dx, dy]) => stage.picture().at({ x: x + dx, y: y + dy })[0] > 100;
          results.push(
            [
              [0, 0],
              [6, 0],
              [-9, 0],
              [0, -9],
              [0, 9],
            ].map(isLit),
          );
          stage.destroy();
        }
        group.destroy();
        return results;
      });
      assert.deepEqual(results, Array(2).fill([true, true, false, false, false]));
    });

    it('redraw a viewer and an idle scene when they change, and take their buffers with them', async () => {
      const result = await run(async () => {
        const stage = new Stage({ width: 120, height: 90, requestRenderMode: true, maximumRenderTimeChange: Infinity });
        const [canvas, airspace, group] = [addCanvas(), grid.createAirspace(), grid.createLodGroup(drone)];
        const viewer = new BeidouGrid.GridViewer(canvas, airspace, BARE);
        const pose = { position: [117, 39, 103] };
        viewer.setCamera(pose);
        aim(stage, pose);
        stage.scene.primitives.add(new BeidouGrid.LodGroupPrimitive(group));
        viewer.add(group);
        let renders = 0;
        stage.scene.postRender.addEventListener(() => renders++);
        const shownAfter = async (change) => {
          change();
          for (let i = 0; i < 3; i++) await nextFrames(1).then(() => stage.render());
          return [new Picture(canvas), stage.picture()].map((picture) => picture.count() > 50);
        };
        await viewer.settled();
        const shown = [await shownAfter(() => {})];
        const seen = [watch(canvas.getContext('webgl2')), watch(stage.scene.context._gl)];
        const buffers = () => seen.map(({ alive }) => [...alive].filter((each) => each instanceof WebGLBuffer).length);
        shown.push(await shownAfter(() => group.setInstances({ positions: Float64Array.of(117, 39, 100) })));
        const held = buffers();
        await shownAfter(() => (renders = 0));
        const idleRenders = renders;
        shown.push(await shownAfter(() => group.destroy()));
        const left = buffers();
        for (const thing of [stage, airspace]) thing.destroy();
        return { shown: shown.join(' '), idleRenders, wereHeld: Math.min(...held) > 0, left };
      });
      assert.deepEqual(result, {
        shown: 'false,false true,true false,false',
        idleRenders: 0,
        wereHeld: true,
        left: [0, 0],
      });
    });
  });
}
