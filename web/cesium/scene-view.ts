import type { Frame, PickedCell, ViewOptions } from '../api/view.js';
import { GridError } from '../error.js';
import type { Look } from '../view/appearance.js';
import { cellsAlong } from '../view/chords.js';
import type { View } from '../view/view.js';
import type { Cesium, FrameState, SceneCamera, SceneRay } from './internals.js';
import { Painter } from './painter.js';
import type { PickIds } from './pick-ids.js';
import { chordsOf, rayOfPickPass, reachOf } from './picking.js';
import { exaggerationOf, Space } from './space.js';

/** A view that follows a scene's camera, clock and exaggeration, with its frames on the GPU. */
export class SceneView {
  #painter?: Painter;
  #last?: { space: Space; camera: SceneCamera; frame?: Frame };
  #exaggeration = { scale: 1, relativeHeight: 0 };
  /** The scene's, in the last frame. */
  time?: Date;

  constructor(
    private readonly cesium: Cesium,
    private readonly view: View,
    private readonly look: () => Look,
  ) {}

  /** Puts the frame for the scene's camera on the GPU, and returns whether it is settled. */
  advance(frameState: FrameState, followsClock?: boolean): boolean {
    if (!frameState.context.webgl2) throw new GridError('no-webgl2', 'GridPrimitive needs a scene that uses WebGL2.');
    const space =
      this.#last?.space.sceneMode === frameState.mode ? this.#last.space : new Space(this.cesium, frameState);
    this.#last = { space, camera: frameState.camera };
    const camera = space.cameraOf(frameState);
    let frame;
    try {
      this.#follow(frameState, followsClock);
      frame = this.view.update(camera);
    } catch (error) {
      // The last picture is on the GPU, and is better than a sky that looks free.
      this.#painter?.keep(camera.position, space);
      throw error;
    }
    if (this.view.isDestroyed()) return true;
    this.#painter ??= new Painter(this.cesium, frameState, this.look);
    this.#painter.take((this.#last.frame = frame), space, frameState);
    return frame.settled;
  }

  /** Returns the number of draw calls. The camera of a map's first half stands for its second half too. */
  draw(frameState: FrameState, isSecondHalf = false): number {
    if (!this.#last || !this.#painter) return 0;
    const { frame, space } = this.#last;
    if (isSecondHalf && frame) this.#painter.take(frame, space, frameState);
    return this.#painter.draw(space, frameState);
  }

  drawForPicking(ids: PickIds, frameState: FrameState): void {
    const zonesAlong = () => [...this.#cellsAlong(rayOfPickPass(frameState))].flatMap(({ zoneId }) => zoneId ?? []);
    this.#painter?.drawForPicking(ids, frameState, zonesAlong);
  }

  cellsAt(windowPosition: { x: number; y: number }): Iterable<PickedCell> {
    const camera = this.#last?.camera;
    const ray = camera?.getPickRay(windowPosition);
    return camera && ray ? this.#cellsAlong(ray, reachOf(ray, camera)) : [];
  }

  /** Nothing of it is on the screen. */
  forgetFrame(): void {
    this.#last = undefined;
  }

  destroy(): void {
    this.view.destroy();
    this.#painter?.destroy();
  }

  #cellsAlong(ray: SceneRay, reach?: number): Iterable<PickedCell> {
    return this.#last ? cellsAlong(chordsOf(this.#last.space, ray, reach), (chord) => this.view.pickAll(chord)) : [];
  }

  #follow(frameState: FrameState, followsClock?: boolean): void {
    this.time = this.cesium.JulianDate.toDate(frameState.time);
    const exaggeration = exaggerationOf(frameState);
    const { scale, relativeHeight } = this.#exaggeration;
    const changes: ViewOptions = followsClock ? { time: this.time } : {};
    if (exaggeration.scale !== scale || exaggeration.relativeHeight !== relativeHeight)
      changes.exaggeration = exaggeration;
    if (changes.time || changes.exaggeration) this.view.setOptions(changes);
    this.#exaggeration = exaggeration;
  }
}
