// The renderer's module, which is fetched only when something is to be drawn with it.

import build from 'build:renderer';
import { compile, type Compiled, instantiate } from '../runtime/module.js';
import { CORNERS, INDICES, PARTS } from '../view/cube.js';
import type { Backdrop, Renderer, RenderModule } from './native.js';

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
