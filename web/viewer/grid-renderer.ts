import type { Airspace } from '../airspace/airspace.js';
import type { Position } from '../api/cells.js';
import type { Appearance, ViewOptions } from '../api/view.js';
import { checkCallback, checkOptions, checkPosition } from '../check.js';
import { GridError, shown } from '../error.js';
import { BaseRenderer } from './base-renderer.js';
import { keepingState } from './gl-state.js';
import type { Pixel } from './native.js';

export interface GridRendererOptions extends ViewOptions, Appearance {
  /** Called on each animation frame on which the picture is out of date, for a host that draws only on demand. */
  onChange?: () => void;
  /** False saves reading the context's state on every frame, for a host that resets it anyway. Default true. */
  restoreState?: boolean;
}

/** The host's camera. Its matrices are 16 numbers each, column-major, as WebGL takes them. */
export interface HostCamera {
  /** From the host's world to the eye's space. */
  view: ArrayLike<number>;
  /** From there to clip space, perspective or orthographic. */
  projection: ArrayLike<number>;
  /** The world is in metres from here: x east, y up and z south. Default: it is Earth-centred and Earth-fixed. */
  origin?: Position;
  /** If the host's depth is log(1 + distance) / log(1 + far), that far distance. */
  logarithmicFar?: number;
}

function checkHostCamera(camera: HostCamera): void {
  checkOptions(camera, ['view', 'projection', 'origin', 'logarithmicFar'], 'The camera');
  const refuse = (name: keyof HostCamera, what: string) => {
    throw new GridError('invalid-camera', `The camera's ${name} is ${shown(camera[name])}, and must be ${what}.`);
  };
  for (const name of ['view', 'projection'] as const) {
    if (camera[name]?.length !== 16 || !Array.from(camera[name]).every(Number.isFinite)) refuse(name, '16 numbers');
  }
  const { origin = [0, 0], logarithmicFar = 1 } = camera;
  checkPosition(origin);
  if (!(Math.abs(origin[1]) <= 90)) refuse('origin', 'a longitude, then a latitude');
  if (!Number.isFinite(logarithmicFar) || logarithmicFar <= 0) refuse('logarithmicFar', 'a distance');
}

/** An airspace in a WebGL2 context that another library owns, such as three.js. */
export class GridRenderer extends BaseRenderer<GridRendererOptions> {
  /** The last viewport's top left corner on the canvas, in CSS pixels. */
  #corner: Pixel = { x: 0, y: 0 };

  constructor(gl: WebGL2RenderingContext, airspace: Airspace, options: GridRendererOptions = {}) {
    if (typeof gl?.blitFramebuffer !== 'function') {
      throw new GridError('no-webgl2', `GridRenderer needs a WebGL2 context, not ${shown(gl)}.`);
    }
    checkCallback(options?.onChange, 'onChange');
    super('GridRenderer', airspace, options, ['onChange', 'restoreState']);
    this.attach(gl);
  }

  override setOptions(changes: GridRendererOptions): void {
    checkCallback(changes?.onChange, 'onChange');
    super.setOptions(changes);
  }

  /**
   * Draws into the framebuffer and the viewport that are in use. Call it after the host's opaque things, which hide
   * what is behind them. It draws nothing until its module has come, or while the context is lost.
   */
  render(camera: HostCamera): void {
    this.checkAlive();
    checkHostCamera(camera);
    const gl = this.device?.gl;
    if (!gl || gl.isContextLost()) return;
    const [left, bottom, width, height] = gl.getParameter(gl.VIEWPORT) as Int32Array;
    if (width === 0 || height === 0) return;
    const ratio = gl.drawingBufferHeight / (Reflect.get(gl.canvas, 'clientHeight') || gl.drawingBufferHeight);
    this.#corner = { x: left / ratio, y: (gl.drawingBufferHeight - bottom - height) / ratio };
    const size = { x: width / ratio, y: height / ratio };
    const { view, projection, origin, logarithmicFar = 0 } = camera;
    this.draw(
      ({ module }) =>
        module.projectWorld(view, projection, origin && [origin[0], origin[1], origin[2] ?? 0], size, logarithmicFar),
      this.options.restoreState === false ? undefined : (paint) => keepingState(gl, paint),
    );
  }

  /** @internal */
  protected onAnimationFrame(): void {
    if (this.needsFrame) this.options.onChange?.();
  }

  /** @internal */
  protected override sightAt({ x, y }: Pixel): [Pixel, number] {
    return [{ x: x - this.#corner.x, y: y - this.#corner.y }, Infinity];
  }
}
