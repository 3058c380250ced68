import appearance from '../../shaders/appearance.frag.glsl';
import vertexPrelude from '../../shaders/cesium/mesh_prelude.vert.glsl';
import fragmentPrelude from '../../shaders/cesium/prelude.frag.glsl';
import instance from '../../shaders/instance.vert.glsl';
import meshFragment from '../../shaders/mesh.frag.glsl';
import meshVertex from '../../shaders/mesh.vert.glsl';
import type { LodLevel, Mesh } from '../api/lod.js';
import type { Cesium, Command, Context, Destroyable, GpuBuffer } from './internals.js';

const ATTRIBUTES = ['a_corner', 'a_normal', 'a_tint', 'a_x', 'a_y', 'a_z', 'a_centre', 'a_color'];
const VEC4 = 16;

/** One mesh of a LOD group on the GPU, with room for a number of instances, and the one command that draws them. */
export class GpuLevel {
  readonly #command: Command;
  readonly #instances: GpuBuffer;
  readonly #owned: Destroyable[];

  constructor(
    cesium: Cesium,
    context: Context,
    { positions, normals = new Float32Array(positions.length), colors, indices }: Mesh,
    readonly capacity: number,
  ) {
    const { Buffer, BufferUsage, IndexDatatype, ShaderSource } = cesium;
    const fixed = (typedArray: ArrayBufferView) => ({ context, usage: BufferUsage.STATIC_DRAW, typedArray });
    const sizeInBytes = 5 * VEC4 * capacity;
    this.#instances = Buffer.createVertexBuffer({ context, usage: BufferUsage.DYNAMIC_DRAW, sizeInBytes });
    const instanced = (at: number, stride: number) => ({
      vertexBuffer: this.#instances,
      offsetInBytes: at * VEC4,
      strideInBytes: stride * VEC4,
      componentsPerAttribute: 4,
      instanceDivisor: 1,
    });
    const attributes = [
      ...[positions, normals, colors!].map((array) => ({
        vertexBuffer: Buffer.createVertexBuffer(fixed(array)),
        componentsPerAttribute: array === colors ? 4 : 3,
      })),
      ...[0, 1, 2, 3].map((column) => instanced(column, 4)),
      instanced(4 * capacity, 1),
    ];
    const indexBuffer = Buffer.createIndexBuffer({ ...fixed(indices), indexDatatype: IndexDatatype.UNSIGNED_INT });
    const vertexArray = new cesium.VertexArray({ context, attributes, indexBuffer });
    const shaderProgram = cesium.ShaderProgram.fromCache({
      context,
      vertexShaderSource: new ShaderSource({ sources: [vertexPrelude, instance, meshVertex] }),
      fragmentShaderSource: new ShaderSource({ sources: [fragmentPrelude, appearance, meshFragment] }),
      attributeLocations: Object.fromEntries(ATTRIBUTES.map((attribute, index) => [attribute, index])),
    });
    const renderState = cesium.RenderState.fromCache({ depthTest: { enabled: true } });
    this.#command = new cesium.DrawCommand({ vertexArray, shaderProgram, renderState, pass: cesium.Pass.OPAQUE });
    this.#owned = [vertexArray, shaderProgram];
  }

  /** Uploads this frame's instances, of which there must be some. */
  commandFor({ count, matrices, colors }: LodLevel): Command {
    this.#instances.copyFromArrayView(matrices);
    this.#instances.copyFromArrayView(colors, 4 * VEC4 * this.capacity);
    this.#command.instanceCount = count;
    return this.#command;
  }

  destroy(): void {
    for (const thing of this.#owned) thing.destroy();
  }
}
