import type { Look } from '../view/appearance.js';
import { INDICES, PARTS } from '../view/cube.js';
import type { Cesium, Command, Context, Destroyable, FrameState } from './internals.js';
import { type TechniqueName, TECHNIQUES } from './programs.js';

const FEWEST_INDICES = 6 * 4096;

type Target = Destroyable & { texture: { width: number; height: number } };

/** What all the tiles of a primitive share on the GPU: the indices, the programs, and the target of the first pass. */
export class GpuResources {
  /** Each has four times as many quads as the one before. */
  readonly #quads: Destroyable[] = [];
  readonly #programs = new Map<TechniqueName, Destroyable>();
  #nearest?: Target;
  #isLayered = false;
  #pixelRatio = 1;

  constructor(
    readonly cesium: Cesium,
    readonly context: Context,
    private readonly look: () => Look,
  ) {}

  /** `options` has the rest of a DrawCommand's, and `uniforms` those of one tile. */
  command(name: TechniqueName, instances: number, options: object, uniforms: object): Command {
    const { BlendingState, Cartesian4, DrawCommand, Pass, PrimitiveType, RenderState } = this.cesium;
    const { part, define } = TECHNIQUES[name];
    const isHighlight = name.startsWith('highlight');
    const edgeColor = new Cartesian4();
    const highlight = new Cartesian4(1, 1, 1, part === 'edges' ? 1 : 0.55);
    return new DrawCommand({
      ...options,
      ...this.#indicesFor(part, instances),
      pass: Pass.TRANSLUCENT,
      primitiveType: part === 'edges' ? PrimitiveType.LINES : PrimitiveType.TRIANGLES,
      shaderProgram: this.#program(name),
      pickId: define === 'PICKING' ? 'v_pick' : undefined,
      renderState: RenderState.fromCache({
        depthTest: { enabled: !isHighlight },
        depthMask: define === 'NEAREST',
        cull: { enabled: part === 'fill' },
        blending: define === 'NEAREST' ? undefined : BlendingState.ALPHA_BLEND,
      }),
      uniformMap: {
        ...uniforms,
        u_opacity: () => this.look().opacity,
        u_edges: () => Number(this.look().edges),
        u_edgeFadeDistance: () => this.look().edgeFadeDistance,
        u_edgeColor: () => {
          [edgeColor.x, edgeColor.y, edgeColor.z, edgeColor.w] = this.look().edgeColor;
          return edgeColor;
        },
        u_highlight: () => highlight,
        u_nearest: () => this.#nearest?.texture ?? this.context.defaultTexture,
        u_isLayered: () => this.#isLayered,
        u_pixelRatio: () => this.#pixelRatio,
      },
    });
  }

  /**
   * Runs the shells' first pass, now and once. Among Cesium's commands it would run for each of several frustums, and
   * each would take its own nearest face for the nearest of all.
   */
  findNearest(commands: Command[], { pixelRatio }: FrameState): void {
    this.#pixelRatio = pixelRatio;
    this.#isLayered = commands.length > 0;
    if (!this.#isLayered) return;
    const framebuffer = this.#target();
    const color = new this.cesium.Color(1, 1, 1, 1);
    new this.cesium.ClearCommand({ framebuffer, color, depth: 1 }).execute(this.context);
    for (const command of commands) {
      command.framebuffer = framebuffer;
      command.execute(this.context);
    }
  }

  destroy(): void {
    for (const thing of [...this.#quads, this.#nearest, ...this.#programs.values()]) thing?.destroy();
  }

  /** The edges of the first box come first, and then the triangles of each quad. */
  #indicesFor(part: keyof typeof PARTS, instances: number): object {
    const { Buffer, BufferUsage, IndexDatatype, VertexArray } = this.cesium;
    const { context } = this;
    const edges = INDICES.slice(PARTS.edges.offset);
    const count = instances * PARTS[part].count;
    const size = Math.max(Math.ceil(Math.log2(count / FEWEST_INDICES) / 2), 0);
    if (!this.#quads[size]) {
      const typedArray = new Uint32Array(edges.length + FEWEST_INDICES * 4 ** size);
      typedArray.set(edges);
      typedArray.set(INDICES.slice(0, 6), edges.length);
      for (let i = edges.length + 6; i < typedArray.length; i++) typedArray[i] = typedArray[i - 6] + 4;
      const format = { usage: BufferUsage.STATIC_DRAW, indexDatatype: IndexDatatype.UNSIGNED_INT };
      const indexBuffer = Buffer.createIndexBuffer({ context, typedArray, ...format });
      this.#quads[size] = new VertexArray({ context, attributes: [], indexBuffer });
    }
    return { vertexArray: this.#quads[size], offset: part === 'edges' ? 0 : edges.length, count };
  }

  #target(): Target {
    const { Framebuffer, Renderbuffer, RenderbufferFormat, Sampler, Texture } = this.cesium;
    const { context } = this;
    const size = { context, width: context.drawingBufferWidth, height: context.drawingBufferHeight };
    if (this.#nearest?.texture.width === size.width && this.#nearest.texture.height === size.height)
      return this.#nearest;
    this.#nearest?.destroy();
    const texture = new Texture({ ...size, sampler: Sampler.NEAREST });
    const depthStencilRenderbuffer = new Renderbuffer({ ...size, format: RenderbufferFormat.DEPTH_STENCIL });
    const framebuffer = new Framebuffer({ context, colorTextures: [texture], depthStencilRenderbuffer });
    return (this.#nearest = Object.assign(framebuffer, { texture }));
  }

  #program(name: TechniqueName): Destroyable {
    const { ShaderProgram, ShaderSource } = this.cesium;
    const { vertex, fragment, define } = TECHNIQUES[name];
    const defines = define ? [define] : [];
    const program =
      this.#programs.get(name) ??
      ShaderProgram.fromCache({
        context: this.context,
        vertexShaderSource: new ShaderSource({ defines, sources: vertex }),
        fragmentShaderSource: new ShaderSource({ defines, sources: fragment }),
        attributeLocations: {},
      });
    this.#programs.set(name, program);
    return program;
  }
}
