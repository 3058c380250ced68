// With all that it imports, this is a part of the global script that only a viewer fetches.

import build from 'build:renderer';
import type { Airspace } from '../airspace/airspace.js';
import type { PickedCell } from '../api/view.js';
import { compile, instantiate } from '../runtime/module.js';
import { CORNERS, INDICES, PARTS } from '../view/cube.js';
import type { LodGroup } from '../lod/group.js';
import type { LodView } from '../lod/view.js';
import type { View } from '../view/view.js';
import { CanvasSize } from './canvas-size.js';
import { Controls } from './controls.js';
import type { Navigator, Pixel, Renderer, RenderModule } from './native.js';
import type { Pose, ViewerLook } from './options.js';

/** What a viewer has been asked to show. */
export interface Scene {
  readonly airspace: Airspace;
  readonly view: View;
  readonly groups: Map<LodGroup, LodView>;
  look: ViewerLook;
  pose: Required<Pose>;
  /** Changes of the camera, for the next frame: by then the canvas has its size. */
  moves: ((controls: Controls) => void)[];
  /** Until the camera has been aimed at something, it waits for the first zones. */
  isAimed: boolean;
  readonly waiters: { resolve(): void; reject(error: unknown): void }[];
  /** The picture is out of date. */
  isStale: boolean;
  onCameraChange(pose: Required<Pose>): void;
  onFailure(cause: unknown): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** An instance for one viewer, which is collected with it. */
export async function loadRenderer(): Promise<RenderModule> {
  return (await instantiate(build.create, await (compiled ??= compile(build.wasm)))) as unknown as RenderModule;
}

/** Keeps a canvas showing a scene. It looks for changes on every animation frame, and draws only if there are any. */
export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #size: CanvasSize;
  readonly #navigator: Navigator;
  /** It stays with the picture on the canvas while the other moves on. */
  readonly #drawnFrom: Navigator;
  readonly #controls: Controls;
  #renderer?: Renderer;
  #request = 0;
  #drawn = { revision: -1, pose: '' };

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly module: RenderModule,
    private readonly scene: Scene,
  ) {
    module.adopt(gl);
    this.#canvas = gl.canvas as HTMLCanvasElement;
    this.#size = new CanvasSize(this.#canvas);
    this.#navigator = new module.Navigator();
    this.#drawnFrom = new module.Navigator();
    this.#navigator.setPose(scene.pose);
    this.#controls = new Controls(this.#canvas, this.#navigator, {
      size: this.#size,
      cellAt: (pixel) => scene.view.pick(this.#navigator.rayAt(pixel)),
      hasCompass: () => scene.look.compass,
      onInput: () => (scene.isStale = scene.isAimed = true),
    });
    this.#canvas.addEventListener('webglcontextlost', this.#dropRenderer);
    this.#request = requestAnimationFrame(this.#tick);
  }

  pick(pixel: Pixel): PickedCell | undefined {
    return this.#drawn.pose ? this.scene.view.pick(this.#drawnFrom.rayAt(pixel)) : undefined;
  }

  destroy(): void {
    cancelAnimationFrame(this.#request);
    this.#canvas.removeEventListener('webglcontextlost', this.#dropRenderer);
    this.#controls.setEnabled(false);
    this.#dropRenderer();
    this.#navigator.delete();
    this.#drawnFrom.delete();
    // The context outlives us, and keeps the program in use and Emscripten's note of it.
    this.gl.useProgram(null);
    Reflect.deleteProperty(this.gl, 'currentProgram');
    Reflect.deleteProperty(this.#canvas, 'GLctxObject');
  }

  readonly #dropRenderer = (): void => {
    this.#renderer?.delete();
    this.#renderer = undefined;
    this.scene.isStale = true;
  };

  readonly #tick = (): void => {
    this.#request = requestAnimationFrame(this.#tick);
    const before = this.#drawn.pose;
    try {
      this.#catchUp();
      if (!this.gl.isContextLost() && (this.scene.isStale || this.scene.waiters.length > 0)) this.#draw();
    } catch (cause) {
      // A context that is lost in mid-frame fails in many ways, and is then restored.
      if (this.gl.isContextLost()) return;
      cancelAnimationFrame(this.#request);
      return this.scene.onFailure(cause);
    }
    if (this.#drawn.pose !== before) this.scene.onCameraChange(this.#drawnFrom.pose());
  };

  /** Takes in all that has changed since the last tick. */
  #catchUp(): void {
    const { scene } = this;
    this.#controls.setEnabled(scene.look.controls);
    if (this.#size.follow()) {
      this.#navigator.resize(this.#size.size);
      scene.isStale = true;
    }
    if (!scene.isAimed && scene.airspace.zones.length > 0) {
      scene.moves.push((controls) => controls.frame(scene.airspace.zones));
      scene.isAimed = true;
    }
    for (const move of scene.moves.splice(0)) {
      move(this.#controls);
      scene.isStale = true;
    }
    if (this.#drawn.revision !== this.#revision()) scene.isStale = true;
  }

  #revision(): number {
    let sum = this.scene.airspace.store.revision;
    for (const group of this.scene.groups.keys()) sum += group.revision;
    return sum;
  }

  #draw(): void {
    const { gl, scene } = this;
    const camera = this.#navigator.camera();
    scene.pose = this.#navigator.pose();
    scene.isStale = false;
    const revision = this.#revision();
    const frame = scene.view.update(camera);
    // The view may have called `onError`, which may do anything.
    if (scene.view.isDestroyed()) return;

    const levels = [...scene.groups.values()].flatMap((view) => view.update(camera).levels);
    this.#renderer ??= new this.module.Renderer({
      positions: new Float32Array(CORNERS),
      indices: new Uint32Array(INDICES),
      parts: PARTS,
    });
    this.#renderer.draw(camera, { x: gl.drawingBufferWidth, y: gl.drawingBufferHeight }, frame, levels, scene.look);
    this.#drawnFrom.setPose(scene.pose);
    this.#drawnFrom.resize(this.#size.size);
    this.#drawn = { revision, pose: JSON.stringify(scene.pose) };

    const { failure } = scene.airspace.engine;
    if (!frame.settled && !failure) scene.isStale = true;
    if (scene.isStale || scene.moves.length > 0) return;
    for (const waiter of scene.waiters.splice(0)) {
      if (failure) waiter.reject(failure);
      else waiter.resolve();
    }
  }
}
