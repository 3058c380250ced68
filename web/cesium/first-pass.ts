import occluders from '../../shaders/cesium/occluders.frag.glsl';
import type { Cesium, Command, Context, Destroyable } from './internals.js';

/** The screen is summed up in at most this many rows of squares. */
const MOST_ROWS = 64;

type Target = Destroyable & { texture: object };

/** Finds the nearest surface of a zone at each pixel, and what is sure to hide others. */
export class FirstPass {
  #targets?: { width: number; height: number; square: number; nearest: Target; occluders: Target };
  #summary?: Command;

  readonly uniforms = {
    u_nearest: () => this.#targets?.nearest.texture ?? this.context.defaultTexture,
    u_occluders: () => this.#targets?.occluders.texture,
    u_square: () => this.#targets?.square,
  };

  constructor(
    private readonly cesium: Cesium,
    private readonly context: Context,
  ) {}

  /**
   * One command, which Cesium runs once, before it draws. Among its draw commands, `draws` would run for each of several
   * frustums, and each would take its own nearest face for the nearest of all.
   */
  command(draws: Command[], findsOccluders: boolean): Command {
    const { ClearCommand, Color, Pass } = this.cesium;
    const { context } = this;
    const execute = () => {
      const targets = this.#fitTargets();
      const framebuffer = targets.nearest;
      new ClearCommand({ framebuffer, color: new Color(1, 1, 1, 1), depth: 1 }).execute(context);
      for (const draw of draws) {
        draw.framebuffer = framebuffer;
        draw.execute(context);
      }
      if (!findsOccluders) return;
      this.#summary ??= context.createViewportQuadCommand(occluders, { uniformMap: this.uniforms });
      this.#summary.framebuffer = targets.occluders;
      this.#summary.execute(context);
    };
    return { pass: Pass.COMPUTE, execute };
  }

  destroy(): void {
    this.#freeTargets();
    this.#summary?.shaderProgram?.destroy();
  }

  #fitTargets() {
    const { Framebuffer, Renderbuffer, RenderbufferFormat, Sampler, Texture } = this.cesium;
    const { context } = this;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = context;
    if (this.#targets?.width === width && this.#targets.height === height) return this.#targets;
    this.#freeTargets();
    const target = (pixels: number, more?: object): Target => {
      const size = { width: Math.ceil(width / pixels), height: Math.ceil(height / pixels) };
      const texture = new Texture({ context, ...size, sampler: Sampler.NEAREST });
      return Object.assign(new Framebuffer({ context, colorTextures: [texture], ...more }), { texture });
    };
    const depthStencilRenderbuffer = new Renderbuffer({
      context,
      width,
      height,
      format: RenderbufferFormat.DEPTH_STENCIL,
    });
    const square = Math.ceil(height / MOST_ROWS);
    const nearest = target(1, { depthStencilRenderbuffer });
    return (this.#targets = { width, height, square, nearest, occluders: target(square) });
  }

  #freeTargets(): void {
    this.#targets?.nearest.destroy();
    this.#targets?.occluders.destroy();
  }
}
