// Fetched when a model is first read.

import { type GLTF, type JSONDocument, Logger, type Node, Primitive, WebIO } from '@gltf-transform/core';
import type { Mesh } from '../api/lod.js';
import { GridError, messageOf, shown } from '../error.js';
import { bytesOf, isFileContent } from '../formats/bytes.js';
import type { Pacer } from '../runtime/pacer.js';

const MOST_VERTICES = 2_000_000;
/** Extensions that a model may require, and without which its shape and base colours are still right. */
const HARMLESS = /^KHR_mesh_quantization$|_materials_|_texture_|_lights_/;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

const refuse = (message: string, code = 'invalid-file') => new GridError(code, message);
const toSrgb = (linear: number) =>
  Math.min(Math.max(linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055, 0), 1);

/** Leaves only what a mesh needs, so that no missing image or unknown material stands in the way. */
function strip(json: GLTF.IGLTF): void {
  const needed = json.extensionsRequired?.find((name) => !HARMLESS.test(name));
  if (needed) throw refuse(`The model needs ${needed}. Export it without that.`, 'unsupported-format');
  const outside = json.buffers?.find(({ uri }) => uri && !uri.startsWith('data:'));
  if (outside) throw refuse(`The model's geometry is in another file, ${shown(outside.uri)}. Export it as one GLB.`);
  const materials = json.materials?.map(({ pbrMetallicRoughness }) => ({
    pbrMetallicRoughness: { baseColorFactor: pbrMetallicRoughness?.baseColorFactor },
  }));
  Object.assign(json, {
    materials,
    images: [],
    textures: [],
    animations: [],
    extensionsUsed: [],
    extensionsRequired: [],
  });
}

async function nodesOf(data: unknown): Promise<Node[]> {
  if (!isFileContent(data)) throw refuse(`${shown(data)} is not a model. Give the text or the bytes of its file.`);
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : (await bytesOf(data)).slice();
  const text = (end?: number) => new TextDecoder().decode(bytes.subarray(0, end));
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  // The library would refuse a GLB's outside images, so its two chunks are taken apart here.
  let file: JSONDocument;
  if (text(4) === 'glTF') {
    const end = 20 + new DataView(bytes.buffer).getUint32(12, true);
    const json = JSON.parse(new TextDecoder().decode(bytes.subarray(20, end))) as GLTF.IGLTF;
    file = { json, resources: { '@glb.bin': bytes.subarray(end + 8) } };
  } else {
    file = { json: JSON.parse(text()) as GLTF.IGLTF, resources: {} };
  }
  strip(file.json);
  const root = (await io.readJSON(file)).getRoot();
  const nodes = new Set((root.getDefaultScene() ?? root.listScenes()[0])?.listChildren());
  for (const node of nodes) for (const child of node.listChildren()) nodes.add(child);
  return [...nodes];
}

/** The corners of its triangles, three by three. */
function cornersOf(primitive: Primitive, vertices: number): number[] {
  const indices = primitive.getIndices();
  const list = Array.from({ length: indices?.getCount() ?? vertices }, (_, i) => indices?.getScalar(i) ?? i);
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return list;
  return list.slice(2).flatMap((last, i) => [list[mode === TRIANGLE_FAN ? 0 : i], list[i + 1], last]);
}

async function flatten(nodes: Node[], pacer: Pacer): Promise<Mesh> {
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []];
  for (const node of nodes) {
    const m = node.getWorldMatrix();
    const [x, y, z, origin] = [0, 4, 8, 12].map((at) => m.slice(at, at + 3));
    const cross = (a: number[], b: number[]) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
    const forNormals = [cross(y, z), cross(z, x), cross(x, y), [0, 0, 0]];
    // glTF has y up and z ahead.
    const transform = ([a, b, c, d]: number[][], [u, v, w]: number[]) =>
      [0, 2, 1].map((i) => (i === 0 ? -1 : 1) * (a[i] * u + b[i] * v + c[i] * w + d[i]));

    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const [position, normal, color] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) => primitive.getAttribute(name));
      if (!position || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode())) continue;
      const [first, count] = [positions.length / 3, position.getCount()];
      if (first + count > MOST_VERTICES) throw refuse(`The model has over ${MOST_VERTICES} vertices.`, 'too-large');
      const base = primitive.getMaterial()?.getBaseColorFactor() ?? [1, 1, 1, 1];
      for (let i = 0; i < count; i++) {
        positions.push(...transform([x, y, z, origin], position.getElement(i, [])));
        const direction = normal ? transform(forNormals, normal.getElement(i, [])) : [0, 0, 0];
        normals.push(...direction.map((value) => value / (Math.hypot(...direction) || 1)));
        const own = color?.getElement(i, []) ?? [1, 1, 1];
        colors.push(...[0, 1, 2].map((channel) => toSrgb(base[channel] * own[channel])), 1);
        if (i % 1024 === 0) await pacer.yieldIfDue();
      }
      for (const corner of cornersOf(primitive, count)) {
        if (corner >= count) throw refuse(`The model names vertex ${corner} of a mesh that has ${count}.`);
        indices.push(first + corner);
      }
    }
  }
  if (indices.length === 0) throw refuse('The model has no triangles.');
  if (!positions.every(Number.isFinite) || indices.length % 3 !== 0) throw refuse('The model is damaged or cut short.');
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    colors: Float32Array.from(colors),
    indices: Uint32Array.from(indices),
  };
}

export async function readMesh(data: unknown, pacer: Pacer): Promise<Mesh> {
  try {
    return await flatten(await nodesOf(data), pacer);
  } catch (cause) {
    if (cause instanceof GridError) throw cause;
    throw new GridError('invalid-file', `That is not a glTF 2.0 model, or a damaged one (${messageOf(cause)}).`, {
      cause,
    });
  }
}
