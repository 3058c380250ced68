import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { drone } from '../../examples/viewer/meshes.js';
import { cameraAt, onBothBuilds, refusal, toEarthFixed } from './support.mjs';

const { mesh, lod1, lod2 } = drone;
const camera = cameraAt([117, 39, 500]);
/** One drone at each of these distances below the camera. */
const below = (...distances) => ({ positions: Float64Array.from(distances.flatMap((d) => [117, 39, 500 - d])) });
const countsOf = (view) => view.update(camera).levels.map((level) => level.count);

await onBothBuilds((grid) => {
  it('sorts instances by size, and places them relative to the eye', () => {
    const group = grid.createLodGroup({ ...drone, cullSize: 0.02 });
    group.setInstances({ ...below(2, 8, 30, 40, 400, -5), colors: new Float32Array(24).fill(0.5) });
    const view = group.createView();
    assert.deepEqual(countsOf(view), [1, 1, 2]);
    const [, { matrices, colors, mesh }] = view.update(camera).levels;
    const offset = toEarthFixed([117, 39, 492]).map((value, i) => value - camera.position[i]);
    assert.ok(Math.hypot(...offset.map((value, i) => value - matrices[12 + i])) < 1e-5);
    assert.deepEqual([...colors], [0.5, 0.5, 0.5, 0.5]);
    assert.deepEqual(mesh.positions, lod1.positions);
    group.destroy();
  });

  it('names what is wrong with a group', () => {
    for (const [options, code, message] of [
      [{}, 'invalid-mesh', /mesh is missing/],
      [{ mesh, lod2 }, 'invalid-mesh', /lod1 is missing/],
      [{ ...drone, lod1Size: 0.1, lod2Size: 0.2 }, 'invalid-option', /lod2Size is 0.2.*lod1Size, which is 0.1/],
      [{ mesh, lod1, cullSize: 0.3 }, 'invalid-option', /cullSize is 0.3/],
      [{ mesh, hysteresis: NaN }, 'invalid-option', /hysteresis is NaN/],
      [
        { mesh, lod1: { ...lod2, indices: Uint16Array.of(0, 1, 4) } },
        'invalid-mesh',
        /lod1.indices\[2\] is 4.* 0 to 3/,
      ],
      [{ mesh: { ...mesh, normals: new Float32Array(3) } }, 'invalid-mesh', /normals has 3 numbers/],
      [{ mesh: { ...mesh, indices: new Uint16Array(0) } }, 'invalid-mesh', /no triangles/],
      [{ mesh: 'drone.glb' }, 'invalid-mesh', /mesh.positions is undefined/],
    ]) {
      assert.throws(() => grid.createLodGroup(options), refusal(code, message));
    }
  });

  it('keeps its instances when new ones are refused', () => {
    const group = grid.createLodGroup({ mesh });
    group.setInstances(below(10, 20));
    for (const [instances, code, message] of [
      [{ positions: Float64Array.of(117, 39) }, 'invalid-position', /2 numbers/],
      [{ positions: Float64Array.of(39, 117, 0) }, 'invalid-position', /latitude.* 117/],
      [{ positions: BigInt64Array.of(1n, 1n, 1n) }, 'invalid-position', /typed array/],
      [{ positions: [1n, 1n, 1n] }, 'invalid-position', /typed array/],
      [below(1, NaN), 'invalid-position', /positions\[5\] is NaN/],
      [{ ...below(1), headings: new Float32Array(2) }, 'invalid-option', /headings has 2 numbers/],
      [{ ...below(1), colors: Float32Array.of(255, 0, 0, 1) }, 'invalid-color', /colors\[0\] is 255/],
      [{ positions: new Float64Array(3_000_003) }, 'too-large', /1000001 instances/],
    ]) {
      assert.throws(() => group.setInstances(instances), refusal(code, message));
    }
    assert.deepEqual(countsOf(group.createView()), [2]);
    group.destroy();
  });

  it('frees all that a group held', () => {
    const cycle = () => {
      const group = grid.createLodGroup(drone);
      const view = group.createView();
      group.setInstances(below(...Array.from({ length: 2000 }, (_, i) => i / 10)));
      view.update(camera);
      group.destroy();
      assert.throws(() => view.update(camera), refusal('destroyed'));
      return grid.allocatedBytes;
    };
    assert.equal(cycle(), cycle());
  });
});

it('destroys a group with its grid', async () => {
  const grid = await loadGrid({ threading: 'worker' });
  const group = grid.createLodGroup(drone);
  grid.destroy();
  assert.throws(() => group.setInstances(below(1)), refusal('destroyed', /LodGroup/));
});
