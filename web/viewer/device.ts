// The renderer's module, which is fetched only when something is to be drawn with it.

import build from 'build:renderer';
import type { LodLevel } from '../api/lod.js';
import type { Frame } from '../api/view.js';
import { TileState, TileUniforms } from '../generated/core.js';
import { compile, type Compiled, instantiate } from '../runtime/module.js';
import { CORNERS, INDICES, PARTS } from '../view/cube.js';
import type { Backdrop, Projection, Renderer, RenderModule } from './native.js';

let compiled: Promise<Compiled> | undefined;

/** Each context needs an instance of its own, which is collected with its device. */
export async function loadModule(): Promise<RenderModule> {
  return (await instantiate(
    build.create,
    (await (compiled ??= compile(build.wasm))).module,
  )) as unknown as RenderModule;
}

/** What we keep on one WebGL2 context. It is made when first needed, and so anew after the context has been lost. */
export class Device {
  #renderer?: Renderer;
  #backdrop?: Backdrop;

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly module: RenderModule,
    private readonly onLoss: () => void,
  ) {
    module.makeCurrent(gl);
    gl.canvas.addEventListener('webglcontextlost', this.#lose);
  }

  get renderer(): Renderer {
    return (this.#renderer ??= new this.module.Renderer({
      positions: new Float32Array(CORNERS),
      indices: new Uint32Array(INDICES),
      parts: PARTS,
    }));
  }

  get backdrop(): Backdrop {
    return (this.#backdrop ??= new this.module.Backdrop());
  }

  /** Brings the GPU up to date with a view's frame and the levels of LOD groups. */
  update(projection: Projection, frame: Frame, levels: LodLevel[]): void {
    const tiles = frame.tiles.concat(frame.highlights);
    const length = TileState.LENGTH + TileUniforms.LENGTH;
    const states = new Float64Array(length * tiles.length);
    tiles.forEach(({ key, colorVersion, radius, uniforms }, i) => {
      const at = length * i;
      states[at + TileState.key] = parseInt(key);
      states[at + TileState.colorVersion] = colorVersion;
      states[at + TileState.radius] = radius;
      states[at + TileState.isHighlight] = Number(i >= frame.tiles.length);
      states.set(uniforms, at + TileState.LENGTH);
    });
    for (const key of frame.released) this.renderer.release(parseInt(key));
    this.renderer.update(projection, tiles, states, levels);
  }

  destroy(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.#lose);
    this.#free();
    // The context outlives us, and keeps Emscripten's note of the last program.
    Reflect.deleteProperty(this.gl, 'currentProgram');
  }

  #free(): void {
    this.#renderer?.delete();
    this.#backdrop?.delete();
    this.#renderer = this.#backdrop = undefined;
  }

  readonly #lose = (): void => {
    this.#free();
    this.onLoss();
  };
}
