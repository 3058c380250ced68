import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { cameraAt, refusal, toEarthFixed } from './support.mjs';

const grid = await loadGrid();
after(() => grid.destroy());

/** Its sphere is 2 m across. */
const mesh = {
  positions: Float32Array.of(-1, 0, 0, 1, 0, 0, 0, 1, 0, 0, -1, 0),
  indices: Uint16Array.of(0, 1, 2, 0, 1, 3),
};
const near = (actual, expected, tolerance = 1e-5) =>
  assert.ok(
    actual.length === expected.length && expected.every((value, i) => Math.abs(actual[i] - value) < tolerance),
    `${actual} is not ${expected}`,
  );

function viewOf(options, instances) {
  const group = grid.createLodGroup({ mesh, ...options });
  group.setInstances(instances);
  return group.createView();
}

it('turns an aircraft by its heading, then its pitch, then its roll', () => {
  // At 0°, 0°, up is x, east is y and north is z.
  const angles = { headings: Float32Array.of(90), pitches: Float32Array.of(30), rolls: Float32Array.of(90) };
  const view = viewOf({}, { positions: Float64Array.of(0, 0, 100), ...angles });
  const [{ matrices }] = view.update(cameraAt([0, 0, 500])).levels;
  const cos = Math.sqrt(0.75);
  near(matrices.subarray(0, 3), [-cos, 0.5, 0]);
  near(matrices.subarray(4, 7), [0.5, cos, 0]);
  near(matrices.subarray(8, 11), [0, 0, -1]);
});

it('enlarges far aircraft to minimumPixelSize, and picks them at that size', () => {
  const camera = cameraAt([117, 39, 5000]);
  const pixel = (2 * Math.tan(0.5) * 5000) / 800;
  const positions = Float64Array.of(117, 39, 0, 117.01, 39, 4995, 117.00001, 39, 4990);
  const view = viewOf({ minimumPixelSize: 20 }, { positions });
  const [{ count, matrices }] = view.update(camera).levels;
  near(
    [count, Math.hypot(...matrices.subarray(0, 3)), Math.hypot(...matrices.subarray(16, 19))],
    [2, 10 * pixel, 1],
    1e-3,
  );

  const pickAt = (target, length) => {
    const direction = toEarthFixed(target).map((value, i) => value - camera.position[i]);
    return view.pick({ origin: camera.position, direction, length })?.index;
  };
  const west = (pixels) => [117 - (pixels * pixel) / 86_500, 39, 0];
  view.update(camera);
  assert.equal(pickAt([117.00001, 39, 4990]), 2);
  assert.equal(pickAt([117.00001, 39, 4990], 5), undefined);
  const alone = viewOf({ minimumPixelSize: 20 }, { positions: positions.slice(0, 3) });
  alone.update(camera);
  const picks = [9, 14].map((pixels) => {
    const direction = toEarthFixed(west(pixels)).map((value, i) => value - camera.position[i]);
    return alone.pick({ origin: camera.position, direction })?.index;
  });
  assert.deepEqual(picks, [0, undefined]);
});

/** A red triangle ahead of its node, which is 10 m up and in a parent that doubles it; and a strip with no material. */
function model(more) {
  const corners = Float32Array.of(0, 0, 1, 1, 0, 0, -1, 0, 0, 0, 1, 0);
  const accessor = (count) => ({ bufferView: 0, componentType: 5126, type: 'VEC3', count });
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { children: [1], scale: [2, 2, 2] },
      { mesh: 0, translation: [0, 10, 0] },
    ],
    meshes: [
      {
        primitives: [
          { attributes: { POSITION: 0 }, material: 0 },
          { attributes: { POSITION: 1 }, mode: 5 },
        ],
      },
    ],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.214, 0, 1], baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'elsewhere.png' }],
    accessors: [accessor(3), accessor(4)],
    bufferViews: [{ buffer: 0, byteLength: 48 }],
    buffers: [{ byteLength: 48 }],
  };
  const data = Buffer.from(corners.buffer);
  const text = Buffer.from(JSON.stringify(json).padEnd(2000));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const uri = `data:application/octet-stream;base64,${data.toString('base64')}`;
  return {
    glb: Buffer.concat([words(0x46546c67, 2, 2076, 2000, 0x4e4f534a), text, words(48, 0x4e4942), data]),
    gltf: JSON.stringify({ ...json, buffers: [{ byteLength: 48, uri }], ...more }),
  };
}

it('reads glTF and GLB as one mesh on our axes, with the colours of its materials', async () => {
  for (const data of Object.values(model())) {
    const read = await grid.readMesh(data);
    near(read.positions.subarray(0, 9), [0, 2, 20, -2, 0, 20, 2, 0, 20]);
    near([...read.colors.subarray(0, 4), ...read.colors.subarray(-4)], [1, 0.5, 0, 1, 1, 1, 1, 1], 1e-3);
    assert.deepEqual([...read.indices], [0, 1, 2, 3, 4, 5, 4, 5, 6]);
    grid.createLodGroup({ mesh: read }).destroy();
  }
});

it('names what is wrong with a model', async () => {
  for (const [data, ...expected] of [
    [model({ extensionsRequired: ['KHR_draco_mesh_compression'] }).gltf, 'unsupported-format', /KHR_draco/],
    [model({ buffers: [{ byteLength: 48, uri: 'drone.bin' }] }).gltf, 'invalid-file', /drone\.bin/],
    [model({ scenes: [] }).gltf, 'invalid-file', /no triangles/],
    [model().glb.subarray(0, 2040), 'invalid-file', /damaged/],
    ['drone.glb', 'invalid-file', /not a glTF/],
    [5, 'invalid-file', /5 is not a model/],
  ]) {
    await assert.rejects(grid.readMesh(data), refusal(...expected));
  }
});
