import type { Airspace } from '../airspace/airspace.js';
import type { Appearance, PickedCell, Stats, ViewOptions } from '../api/view.js';
import { type Look, lookOf } from '../view/appearance.js';
import { APPEARANCE_OPTIONS, VIEW_OPTIONS, viewOptionsOf } from '../view/options.js';
import { checkOptions } from '../check.js';
import { GridError, shown } from '../error.js';
import { Resource } from '../runtime/resource.js';
import type { View } from '../view/view.js';
import { Waiters } from '../view/waiters.js';
import { FrameWatch } from './frame-watch.js';
import { type Cesium, type CesiumOption, findCesium, type FrameState } from './internals.js';
import { PickIds } from './pick-ids.js';
import { checkWindowPosition } from './picking.js';
import { SceneView } from './scene-view.js';

export interface GridPrimitiveOptions extends Omit<ViewOptions, 'exaggeration'>, Appearance {
  /** The view's `time` follows the scene's clock. Default false. */
  followClock?: boolean;
  /** Whether `scene.pick` and `drillPick` find the zones. Default true. This primitive's own `pick` always does. */
  allowPicking?: boolean;
}

const OPTIONS = [...VIEW_OPTIONS, ...APPEARANCE_OPTIONS, 'followClock', 'allowPicking', 'cesium'].filter(
  (name) => name !== 'exaggeration',
);

/** An airspace in a Cesium scene: `viewer.scene.primitives.add(new GridPrimitive(airspace, { cesium: Cesium }))`. */
export class GridPrimitive extends Resource {
  show = true;
  readonly #cesium: Cesium;
  readonly #airspace: Airspace;
  readonly #view: View;
  readonly #scene: SceneView;
  readonly #pickIds = new PickIds(this);
  readonly #frameWatch = new FrameWatch();
  #options: GridPrimitiveOptions;
  #look: Look;
  #drawCalls = 0;
  /** What the last frame showed, or nothing if another is wanted anyway. */
  #shown?: { revision: number; show: boolean };
  readonly #waiters = new Waiters((error) => this.#view.report(error));

  constructor(airspace: Airspace, options: GridPrimitiveOptions & CesiumOption = {}) {
    checkOptions(options, OPTIONS);
    const cesium = findCesium(options);
    const look = lookOf(options);
    if (typeof airspace?.createView !== 'function') {
      throw new GridError('invalid-option', `${shown(airspace)} is not an airspace. Make one with createAirspace.`);
    }
    const view = airspace.createView(viewOptionsOf(options));
    super('GridPrimitive', airspace);
    this.#cesium = cesium;
    this.#airspace = airspace;
    this.#view = view;
    this.#scene = new SceneView(cesium, view, () => this.#look);
    this.#options = { ...options };
    this.#look = look;
    this.own(
      airspace.engine.onFailure((failure) => {
        this.#waiters.reject(failure);
        this.#shown = undefined;
      }),
    );
    this.own(() => {
      this.#scene.destroy();
      this.#pickIds.keepOnly(() => false);
      this.#waiters.reject(new GridError('destroyed', 'The primitive was destroyed before it had settled.'));
    });
  }

  get stats(): Stats & { drawCalls: number } {
    this.checkAlive();
    return { ...this.#view.stats, drawCalls: this.show ? this.#drawCalls : 0 };
  }

  /** What is left out stays as it is. */
  setOptions(changes: GridPrimitiveOptions): void {
    this.checkAlive();
    checkOptions(changes, OPTIONS, 'The changes');
    const options = { ...this.#options, ...changes };
    const look = lookOf(options);
    this.#view.setOptions({
      ...viewOptionsOf(changes),
      time: (options.followClock && this.#scene.time) || options.time,
    });
    this.#options = options;
    this.#look = look;
    this.#shown = undefined;
  }

  /** Resolves once a frame has been drawn with nothing left to load. Rejects if that can no longer happen. */
  async settled(): Promise<void> {
    this.checkAlive();
    const { failure } = this.#airspace.engine;
    if (failure) throw failure;
    this.#shown = undefined;
    return this.#waiters.wait();
  }

  /** The first cell under a point of the canvas. It needs no rendering, so it suits every move of the mouse. */
  pick(windowPosition: { x: number; y: number }): PickedCell | undefined {
    const [first] = this.#cellsAt(windowPosition);
    return first;
  }

  /** A cell of each zone under a point of the canvas, the nearest first. */
  pickAll(windowPosition: { x: number; y: number }): PickedCell[] {
    return [...this.#cellsAt(windowPosition)];
  }

  /**
   * Cesium calls this on every tick, even when `requestRenderMode` draws nothing.
   * @internal
   */
  prePassesUpdate({ afterRender }: FrameState): void {
    if (this.#shown?.revision !== this.#revision || this.#shown.show !== this.show) afterRender.push(() => true);
  }

  /** @internal */
  update(frameState: FrameState): void {
    const { passes, mode } = frameState;
    // Offscreen passes are those of sampleHeight and its kin, which must not land on a roof.
    if (this.isDestroyed() || passes.offscreen) return;
    const isFirst = this.#frameWatch.noteUpdate(frameState, mode === this.#cesium.SceneMode.SCENE2D);
    if (mode === this.#cesium.SceneMode.MORPHING) return;
    if (passes.pick) {
      if (!this.show || this.#options.allowPicking === false) return;
      // The camera may have been moved since the last frame.
      this.#waiters.attempt(() => {
        if (isFirst) this.#scene.advance(frameState, this.#options.followClock);
        if (!this.isDestroyed()) this.#scene.drawForPicking(this.#pickIds, frameState);
      });
    } else if (passes.render && isFirst) {
      this.#render(frameState);
    } else if (passes.render && this.show) {
      this.#drawCalls += this.#scene.draw(frameState, true);
    }
  }

  /** @internal */
  postPassesUpdate(frameState: FrameState): void {
    if (!this.#frameWatch.wasPassedOver(frameState)) return;
    // It is hidden, or else its airspace was destroyed, which leaves it in the scene.
    this.#shown = { revision: this.#revision, show: this.show };
    this.#scene.forgetFrame();
    this.#drawCalls = 0;
    this.#waiters.resolve();
  }

  /**
   * Lets `drillPick` find each zone in turn.
   * @internal
   */
  getGeometryInstanceAttributes(id: string): object {
    return this.#pickIds.attributesOf(id);
  }

  get #revision(): number {
    return this.isDestroyed() ? -1 : this.#airspace.store.revision;
  }

  #cellsAt(windowPosition: { x: number; y: number }): Iterable<PickedCell> {
    this.checkAlive();
    checkWindowPosition(windowPosition);
    return this.show ? this.#scene.cellsAt(windowPosition) : [];
  }

  #render(frameState: FrameState): void {
    const revision = this.#revision;
    if (this.#shown?.revision !== revision) this.#pickIds.keepOnly((id) => this.#airspace.get(id) !== undefined);
    const isSettled =
      !this.show || (this.#waiters.attempt(() => this.#scene.advance(frameState, this.#options.followClock)) ?? true);
    if (this.isDestroyed()) return;
    if (this.show) this.#drawCalls = this.#scene.draw(frameState);
    const { failure } = this.#airspace.engine;
    this.#shown = isSettled || failure ? { revision, show: this.show } : undefined;
    const resolve = isSettled ? this.#waiters.take() : undefined;
    frameState.afterRender.push(() => {
      resolve?.();
      return this.#shown === undefined;
    });
  }
}
