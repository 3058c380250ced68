import type { Airspace } from '../airspace/airspace.js';
import type { Appearance, PickedCell, PickRay, Stats, ViewOptions } from '../api/view.js';
import { checkOptions } from '../check.js';
import { GridError, messageOf, shown } from '../error.js';
import { checkGroup, type LodGroup } from '../lod/group.js';
import type { LodView } from '../lod/view.js';
import { missingFile } from '../runtime/faults.js';
import { Resource } from '../runtime/resource.js';
import { type Look, lookOf } from '../view/appearance.js';
import { cellsAlong, chordOf } from '../view/chords.js';
import { APPEARANCE_OPTIONS, VIEW_OPTIONS, viewOptionsOf } from '../view/options.js';
import type { View } from '../view/view.js';
import type { Device } from './device.js';
import type { Pixel, Projection } from './native.js';
import { Waiters } from '../view/waiters.js';

/** What `GridViewer`, `GridRenderer` and `GridLayer` share: an airspace and LOD groups, drawn by the C++ renderer. */
export abstract class BaseRenderer<Options extends ViewOptions & Appearance> extends Resource {
  /** False hides the zones and the LOD groups. */
  show = true;
  /** @internal */
  protected options: Options;
  /** @internal */
  protected readonly view: View;
  /** It comes a moment after `attach`. @internal */
  protected device?: Device;
  /** The last frame's. @internal */
  protected projection?: Projection;
  /** @internal */
  protected isStale = true;
  readonly #airspace: Airspace;
  readonly #known: readonly string[];
  /** @internal */
  protected readonly groups = new Map<LodGroup, LodView>();
  readonly #waiters = new Waiters((error) => this.view.report(error));
  #look: Look;
  #drawn = { revision: -1, show: true, drawCalls: 0 };
  #detach?: () => void;

  /** `ownOptions` are the names that a subclass adds. @internal */
  protected constructor(name: string, airspace: Airspace, options: Options, ownOptions: readonly string[]) {
    const known = [...VIEW_OPTIONS, ...APPEARANCE_OPTIONS, ...ownOptions];
    checkOptions(options, known);
    const look = lookOf(options);
    if (typeof airspace?.createView !== 'function') {
      throw new GridError('invalid-option', `${shown(airspace)} is not an airspace. Make one with createAirspace.`);
    }
    const view = airspace.createView(viewOptionsOf(options));
    super(name, airspace);
    this.#airspace = airspace;
    this.#known = known;
    this.#look = look;
    this.options = { ...options };
    this.view = view;
    this.own(airspace.engine.onFailure(() => (this.isStale = true)));
    this.own(() => {
      this.detach();
      for (const group of this.groups.keys()) this.remove(group);
      view.destroy();
      this.#waiters.reject(new GridError('destroyed', `The ${name} was destroyed before it had settled.`));
    });
  }

  get stats(): Stats & { drawCalls: number } {
    this.checkAlive();
    return { ...this.view.stats, drawCalls: this.#drawn.drawCalls };
  }

  /** What is left out stays as it is. */
  setOptions(changes: Options): void {
    this.checkAlive();
    checkOptions(changes, this.#known, 'The changes');
    const options = { ...this.options, ...changes };
    const look = lookOf(options);
    this.view.setOptions(viewOptionsOf(changes));
    this.options = options;
    this.#look = look;
    this.isStale = true;
  }

  /** Shows a LOD group until it is removed or destroyed. Any number of renderers can show the same one. */
  add(group: LodGroup): void {
    this.checkAlive();
    checkGroup(group);
    if (this.groups.has(group)) return;
    const view = group.createView();
    this.groups.set(group, view);
    this.isStale = true;
    view.own(() => {
      this.groups.delete(group);
      this.isStale = true;
    });
  }

  remove(group: LodGroup): void {
    this.groups.get(group)?.destroy();
  }

  /** Resolves once a frame has been drawn with nothing left to load. Rejects if that can no longer happen. */
  async settled(): Promise<void> {
    this.checkAlive();
    this.isStale = true;
    return this.#waiters.wait();
  }

  /** The first cell under a point of the last frame, in CSS pixels from the canvas's top left corner. */
  pick(point: { x: number; y: number }): PickedCell | undefined {
    for (const chord of this.#chordsAt(point)) {
      const cell = this.view.pick(chord);
      if (cell) return cell;
    }
  }

  /** A cell of each zone under a point, the nearest first. */
  pickAll(point: { x: number; y: number }): PickedCell[] {
    return [...cellsAlong(this.#chordsAt(point), (chord) => this.view.pickAll(chord))];
  }

  /** The nearest instance of a LOD group under a point. Zones do not hide it. */
  pickInstance(point: { x: number; y: number }): { group: LodGroup; index: number } | undefined {
    for (const chord of this.#chordsAt(point)) {
      const hits = [...this.groups].flatMap(([group, view]) => {
        const hit = view.pick(chord);
        return hit ? { group, ...hit } : [];
      });
      const [nearest] = hits.sort((a, b) => a.distance - b.distance);
      if (nearest) return { group: nearest.group, index: nearest.index };
    }
  }

  /** Called on each animation frame for as long as there is a device. @internal */
  protected abstract onAnimationFrame(): void;

  /** Where a point of the canvas is in the viewport, and how far ahead the host's own things end the view. @internal */
  protected sightAt(point: Pixel): [pixel: Pixel, depth: number] {
    return [point, Infinity];
  }

  /** Changes whenever what there is to draw does. @internal */
  protected get revision(): number {
    let sum = this.#airspace.store.revision;
    for (const group of this.groups.keys()) sum += group.revision;
    return sum;
  }

  /** @internal */
  protected get needsFrame(): boolean {
    if (!this.#canDraw) return false;
    return this.isStale || this.#drawn.show !== this.show || this.#drawn.revision !== this.revision;
  }

  /** @internal */
  protected attach(gl: WebGL2RenderingContext): void {
    this.detach();
    let request = 0;
    const detach = (this.#detach = () => cancelAnimationFrame(request));
    const tick = () => {
      request = requestAnimationFrame(tick);
      this.onAnimationFrame();
    };
    const start = async () => {
      const { Device, loadModule } = await import('./device.js').catch(missingFile);
      const module = await loadModule();
      if (this.#detach !== detach) return;
      this.device = new Device(gl, module, () => (this.isStale = true));
      request = requestAnimationFrame(tick);
    };
    start().catch((cause) => this.fail(cause, 'load-failed'));
  }

  /** @internal */
  protected detach(): void {
    this.#detach?.();
    this.projection?.delete();
    this.device?.destroy();
    this.#detach = this.projection = this.device = undefined;
    this.isStale = true;
  }

  /**
   * Draws a frame, if it can. `project` may refuse its caller. `around` wraps the calls of WebGL, among which no code
   * of the user's runs. The frame is not settled unless the host `isReady`.
   * @internal
   */
  protected draw(
    project: (device: Device) => Projection,
    around = (paint: () => void) => paint(),
    isReady = true,
  ): void {
    const { device, show, revision } = this;
    if (!device || !this.#canDraw) return;
    const projection = project(device);
    this.projection?.delete();
    this.projection = projection;
    this.isStale = false;
    const content = show ? this.#update(projection) : undefined;
    // The view may have called `onError`, which may do anything.
    if (this.device !== device) return;

    let drawCalls = 0;
    try {
      around(() => {
        // Without new content the last picture stays, which is better than a sky that looks free.
        if (content) device.update(projection, content.frame, content.levels);
        if (show) drawCalls = device.renderer.draw(projection, this.#look);
      });
    } catch (cause) {
      // A context that is lost in mid-frame fails in many ways, and is then restored.
      if (!device.gl.isContextLost()) this.fail(cause);
      return;
    }
    this.#drawn = { revision, show, drawCalls };
    const { failure } = this.#airspace.engine;
    if (failure) this.#waiters.reject(failure);
    else if (content?.frame.settled === false) this.isStale = true;
    else if (isReady && !this.isStale) this.#waiters.resolve();
  }

  /** For a frame in which the host has passed the renderer over. @internal */
  protected skip(): void {
    this.projection?.delete();
    this.projection = undefined;
    this.isStale = false;
    this.#drawn = { revision: this.revision, show: this.show, drawCalls: 0 };
    this.#waiters.resolve();
  }

  /** It draws no more. @internal */
  protected fail(cause: unknown, code = cause instanceof GridError ? cause.code : 'render-failed'): void {
    if (this.isDestroyed()) return;
    this.#waiters.fail(
      new GridError(code, `The ${this[Symbol.toStringTag]} cannot draw: ${messageOf(cause)}`, { cause }),
    );
  }

  get #canDraw(): boolean {
    return this.device?.gl.isContextLost() === false && !this.#waiters.failure;
  }

  #update(projection: Projection) {
    const camera = projection.camera();
    return this.#waiters.attempt(() => {
      const frame = this.view.update(camera);
      return { frame, levels: [...this.groups.values()].flatMap((view) => view.update(camera).levels) };
    });
  }

  #chordsAt(point: Pixel): PickRay[] {
    this.checkAlive();
    if (!Number.isFinite(point?.x) || !Number.isFinite(point.y)) {
      throw new GridError('invalid-position', `${shown(point)} is not a position on the canvas, { x, y }.`);
    }
    const line = this.projection && this.show ? this.projection.lineOfSight(...this.sightAt(point)) : [];
    return line
      .slice(1)
      .map((end, i) => chordOf(line[i], end))
      .filter(({ length }) => length > 0);
  }
}
