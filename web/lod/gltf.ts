// Fetched when a model is first read.

import { type GLTF, type JSONDocument, Logger, type Node, Primitive, WebIO } from '@gltf-transform/core';
import type { ErrorDetails } from '../api/errors.js';
import type { Mesh } from '../api/lod.js';
import { GridError, messageOf, shown, tooMany } from '../error.js';
import { bytesOf, isFileContent } from '../formats/bytes.js';
import type { Work } from '../formats/work.js';
import type { Pacer } from '../runtime/pacer.js';
import { copied, inSteps } from '../runtime/steps.js';

const MOST_VERTICES = 2_000_000;
const MOST_TRIANGLES = 10_000_000;
/** Extensions that a model may require, and without which its shape and base colours are still right. */
const HARMLESS = /^KHR_mesh_quantization$|_materials_|_texture_|_lights_/;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

const BROKEN = { problem: 'broken', format: 'glTF' };

const refuse = (message: string, details: ErrorDetails, code = 'invalid-file') => new GridError(code, message, details);
const damaged = () => refuse('The model is damaged or cut short.', BROKEN);
const toSrgb = (linear: number) =>
  Math.min(Math.max(linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055, 0), 1);

/** Leaves only what a mesh needs, so that no missing image or unknown material stands in the way. */
function strip(json: GLTF.IGLTF): void {
  const needed = json.extensionsRequired?.find((name) => !HARMLESS.test(name));
  if (needed)
    throw refuse(
      `The model needs ${needed}. Export it without that.`,
      { problem: 'format', format: needed },
      'unsupported-format',
    );
  const outside = json.buffers?.find(({ uri }) => uri && !uri.startsWith('data:'));
  if (outside)
    throw refuse(`The model's geometry is in another file, ${shown(outside.uri)}. Export it as one GLB.`, {
      problem: 'link',
      value: outside.uri,
    });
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

async function nodesOf(data: unknown, pacer: Pacer): Promise<Node[]> {
  if (!isFileContent(data))
    throw refuse(`${shown(data)} is not a model. Give the text or the bytes of its file.`, {
      problem: 'bad-value',
      value: data,
    });
  const given = typeof data === 'string' ? new TextEncoder().encode(data) : await pacer.wait(bytesOf(data));
  // The library would read on past the end of a view.
  const bytes = given.length < given.buffer.byteLength ? await pacer.run(copied(given)) : given;
  const text = (end?: number) => new TextDecoder().decode(bytes.subarray(0, end));
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  // The library would refuse a GLB's outside images, so its two chunks are taken apart here.
  let file: JSONDocument;
  if (text(4) === 'glTF') {
    const end = 20 + new DataView(bytes.buffer).getUint32(12, true);
    const json = JSON.parse(new TextDecoder().decode(bytes.subarray(20, end))) as GLTF.IGLTF;
    file = { json, resources: { '@glb.bin': bytes.subarray(end + 8) as Uint8Array<ArrayBuffer> } };
  } else {
    file = { json: JSON.parse(text()) as GLTF.IGLTF, resources: {} };
  }
  strip(file.json);
  await pacer.yieldIfDue();
  const root = (await io.readJSON(file)).getRoot();
  await pacer.yieldIfDue();
  const nodes = new Set((root.getDefaultScene() ?? root.listScenes()[0])?.listChildren());
  for (const node of nodes) for (const child of node.listChildren()) nodes.add(child);
  return [...nodes];
}

/** A primitive of triangles, where a node puts it. */
interface Part {
  primitive: Primitive;
  matrix: number[];
  vertices: number;
  corners: number;
}

function partsOf(node: Node): Part[] {
  const matrix = node.getWorldMatrix();
  return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const [mode, vertices] = [primitive.getMode(), primitive.getAttribute('POSITION')?.getCount()];
    if (!vertices || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return [];
    const listed = primitive.getIndices()?.getCount() ?? vertices;
    return { primitive, matrix, vertices, corners: mode === TRIANGLES ? listed : 3 * Math.max(listed - 2, 0) };
  });
}

/** Writes `a·x + b·y + c·z + d` on our axes. glTF has y up and z ahead. */
function put(out: Float32Array, at: number, [a, b, c, d]: number[][], { 0: x, 1: y, 2: z }: number[]): void {
  out[at] = -(a[0] * x + b[0] * y + c[0] * z + d[0]);
  out[at + 1] = a[2] * x + b[2] * y + c[2] * z + d[2];
  out[at + 2] = a[1] * x + b[1] * y + c[1] * z + d[1];
}

function putVertices({ primitive, matrix, vertices }: Part, mesh: Required<Mesh>, first: number): Work {
  const { positions, normals, colors } = mesh;
  const [position, normal, color] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) => primitive.getAttribute(name));
  const axes = [0, 4, 8, 12].map((at) => matrix.slice(at, at + 3));
  const cross = (a: number[], b: number[]) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
  const forNormals = [cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]), [0, 0, 0]];
  const base = primitive.getMaterial()?.getBaseColorFactor() ?? [1, 1, 1, 1];
  const [plain, element] = [base.map(toSrgb), [] as number[]];
  return inSteps(vertices, (i) => {
    const at = 3 * (first + i);
    put(positions, at, axes, position!.getElement(i, element));
    if (!Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2])) throw damaged();
    if (normal) {
      put(normals, at, forNormals, normal.getElement(i, element));
      const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]) || 1;
      for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
    }
    color?.getElement(i, element);
    for (let channel = 0; channel < 3; channel++) {
      colors[4 * (first + i) + channel] = color ? toSrgb(base[channel] * element[channel]) : plain[channel];
    }
    colors[4 * (first + i) + 3] = 1;
  });
}

function putCorners({ primitive, vertices, corners }: Part, out: Uint32Array, first: number): Work {
  const [mode, list] = [primitive.getMode(), primitive.getIndices()?.getArray() as ArrayLike<number> | undefined];
  return inSteps(corners, (i) => {
    const isHub = mode === TRIANGLE_FAN && i % 3 === 0;
    const place = mode === TRIANGLES ? i : isHub ? 0 : Math.floor(i / 3) + (i % 3);
    const value = list ? list[place] : place;
    out[i] = first + value;
    if (value < vertices) return;
    const details = { problem: 'out-of-range', name: 'indices', value, least: 0, most: vertices - 1 };
    throw refuse(`The model names vertex ${value} of a mesh that has ${vertices}.`, details);
  });
}

function* flatten(nodes: Node[]): Work<Mesh> {
  const parts: Part[] = [];
  let [vertices, corners] = [0, 0];
  for (const node of nodes) {
    for (const part of partsOf(node)) {
      if (part.corners % 3 !== 0) throw damaged();
      parts.push(part);
      [vertices, corners] = [vertices + part.vertices, corners + part.corners];
    }
    yield;
  }
  if (corners === 0) throw refuse('The model has no triangles.', { problem: 'wrong-content' });
  if (vertices > MOST_VERTICES) throw tooMany('vertices', vertices, MOST_VERTICES);
  if (corners > 3 * MOST_TRIANGLES) throw tooMany('triangles', corners / 3, MOST_TRIANGLES);
  const [positions, normals, colors] = [3, 3, 4].map((size) => new Float32Array(size * vertices));
  const mesh = { positions, normals, colors, indices: new Uint32Array(corners) };
  [vertices, corners] = [0, 0];
  for (const part of parts) {
    yield* putVertices(part, mesh, vertices);
    yield* putCorners(part, mesh.indices.subarray(corners), vertices);
    [vertices, corners] = [vertices + part.vertices, corners + part.corners];
    yield;
  }
  return mesh;
}

export async function readMesh(data: unknown, pacer: Pacer): Promise<Mesh> {
  try {
    return await pacer.run(flatten(await nodesOf(data, pacer)));
  } catch (cause) {
    if (cause instanceof GridError) throw cause;
    throw new GridError('invalid-file', `That is not a glTF 2.0 model, or a damaged one (${messageOf(cause)}).`, {
      cause,
      ...BROKEN,
    });
  }
}
