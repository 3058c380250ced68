import { FROM_OUTSIDE, OPEN_TOP, SELECTED, STAND_INS } from '../generated/core.js';
import type { Look } from '../view/appearance.js';
import { INDICES, PARTS } from '../view/cube.js';
import { FirstPass } from './first-pass.js';
import type { Cesium, Command, Context, Destroyable } from './internals.js';
import { type TechniqueName, TECHNIQUES } from './programs.js';
import type { Space } from './space.js';

/** The most instances in a run. See shaders/cesium/runs.vert.glsl. */
const LONGEST_RUN = 512;

/** Into how many runs a tile's instances are cut, and how many each has. */
export function runsOf(instances: number): { runs: number; length: number } {
  const runs = Math.ceil(instances / LONGEST_RUN);
  return { runs, length: Math.ceil(instances / runs) };
}

/** What a command draws. */
export interface Drawing {
  instances: number;
  traits: number;
  space: Space;
}

/** Whether it leaves out instances that are wholly behind others of their colour. */
export function mayBeOccluded(name: TechniqueName, { traits, space }: Drawing): boolean {
  if (space.isFlat) return false;
  const areCells = name === 'boxes' && (traits & STAND_INS) === 0;
  return areCells ? (traits & OPEN_TOP) === 0 : (traits & (FROM_OUTSIDE | SELECTED)) === FROM_OUTSIDE;
}

/** What all the tiles of a primitive share on the GPU: the indices, the programs, and the first pass. */
export class GpuResources {
  pixelRatio = 1;
  readonly firstPass: FirstPass;
  readonly #uniforms: object;
  readonly #runs = new Map<keyof typeof PARTS, Destroyable>();
  readonly #programs = new Map<string, Destroyable>();

  constructor(
    readonly cesium: Cesium,
    readonly context: Context,
    look: () => Look,
  ) {
    this.firstPass = new FirstPass(cesium, context);
    const edgeColor = new cesium.Cartesian4();
    this.#uniforms = {
      ...this.firstPass.uniforms,
      u_opacity: () => look().opacity,
      u_edges: () => Number(look().edges),
      u_edgeFadeDistance: () => look().edgeFadeDistance,
      u_edgeColor: () => cesium.Cartesian4.unpack(look().edgeColor, 0, edgeColor),
      u_pixelRatio: () => this.pixelRatio,
    };
  }

  /** `options` has the rest of a DrawCommand's, and `uniforms` those of one tile. */
  command(name: TechniqueName, drawing: Drawing, options: object, uniforms: object): Command {
    const { BlendingState, Cartesian4, DrawCommand, Pass, PrimitiveType, RenderState } = this.cesium;
    const { part, define } = TECHNIQUES[name];
    const isHighlight = name.startsWith('highlight');
    const highlight = new Cartesian4(1, 1, 1, part === 'edges' ? 1 : 0.55);
    const { runs, length } = runsOf(drawing.instances);
    return new DrawCommand({
      ...options,
      vertexArray: this.#runOf(part),
      count: length * PARTS[part].count,
      instanceCount: runs,
      pass: Pass.TRANSLUCENT,
      primitiveType: part === 'edges' ? PrimitiveType.LINES : PrimitiveType.TRIANGLES,
      shaderProgram: this.#program(name, drawing),
      pickId: define === 'PICKING' ? 'v_pick' : undefined,
      renderState: RenderState.fromCache({
        depthTest: { enabled: !isHighlight },
        depthMask: define === 'NEAREST',
        cull: { enabled: part === 'fill' || (drawing.traits & FROM_OUTSIDE) !== 0 },
        blending: define === 'NEAREST' ? undefined : BlendingState.ALPHA_BLEND,
      }),
      uniformMap: Object.assign(uniforms, this.#uniforms, { u_highlight: () => highlight }),
    });
  }

  destroy(): void {
    for (const thing of [...this.#runs.values(), this.firstPass, ...this.#programs.values()]) thing.destroy();
  }

  #runOf(part: keyof typeof PARTS): Destroyable {
    let run = this.#runs.get(part);
    if (run) return run;
    const { Buffer, BufferUsage, IndexDatatype, VertexArray } = this.cesium;
    const { context } = this;
    const { offset, count, corners } = PARTS[part];
    const typedArray = new Uint16Array(LONGEST_RUN * count);
    typedArray.set(INDICES.slice(offset, offset + count));
    for (let i = count; i < typedArray.length; i++) typedArray[i] = typedArray[i - count] + corners;
    const format = { usage: BufferUsage.STATIC_DRAW, indexDatatype: IndexDatatype.UNSIGNED_SHORT };
    const indexBuffer = Buffer.createIndexBuffer({ context, typedArray, ...format });
    this.#runs.set(part, (run = new VertexArray({ context, attributes: [], indexBuffer })));
    return run;
  }

  #program(name: TechniqueName, drawing: Drawing): Destroyable {
    const { ShaderProgram, ShaderSource } = this.cesium;
    const { vertex, fragment, define } = TECHNIQUES[name];
    const defines = [
      `TRAITS ${drawing.traits & ~FROM_OUTSIDE}`,
      define ?? (mayBeOccluded(name, drawing) && 'OCCLUSION'),
      drawing.space.isFlat && 'MAP',
      drawing.space.isFromAbove && 'FROM_ABOVE',
    ].filter(Boolean);
    const key = name + defines.join();
    const program =
      this.#programs.get(key) ??
      ShaderProgram.fromCache({
        context: this.context,
        vertexShaderSource: new ShaderSource({ defines, sources: vertex }),
        fragmentShaderSource: new ShaderSource({ defines, sources: fragment }),
        attributeLocations: {},
      });
    this.#programs.set(key, program);
    return program;
  }
}
