import type { Airspace } from '../airspace/airspace.js';
import type { PickedCell, Stats } from '../api/view.js';
import { viewOptionsOf } from '../view/options.js';
import { checkObject } from '../check.js';
import { GridError, messageOf, shown } from '../error.js';
import { checkGroup, type LodGroup } from '../lod/group.js';
import { missingFile } from '../runtime/faults.js';
import { Resource } from '../runtime/resource.js';
import { checkedPose, type GridViewerOptions, type Pose, viewerLookOf } from './options.js';
import type { Scene, Screen } from './screen.js';

/** The pose until there is something to look at. */
const OVERVIEW = { position: [105, 35, 1.3e7], heading: 0, pitch: -90, orthographicHeight: 0 } as const;

const canvasesInUse = new WeakSet<HTMLCanvasElement>();

function contextOf(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  if (typeof canvas?.getContext !== 'function' || !canvas.style) {
    throw new GridError('invalid-option', `${shown(canvas)} is not a <canvas> element.`);
  }
  if (canvasesInUse.has(canvas))
    throw new GridError('invalid-option', 'The canvas has a GridViewer. Destroy it first.');
  // The picture is kept, since it is not drawn again until something changes.
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
  if (gl) return gl;
  const causes = 'The browser lacks it or has it turned off, or the canvas already has another kind of context.';
  throw new GridError('no-webgl2', `GridViewer needs WebGL2. ${causes}`);
}

/** An airspace on a canvas of its own, with no Cesium. It frames the first zones that it gets, unless told otherwise. */
export class GridViewer extends Resource {
  readonly #scene: Scene;
  #options: GridViewerOptions;
  /** It comes a moment after the constructor. Until then, all that is asked of the viewer waits in the scene. */
  #screen?: Screen;
  #failure?: GridError;

  constructor(canvas: HTMLCanvasElement, airspace: Airspace, options: GridViewerOptions = {}) {
    checkObject(options, 'The options');
    const look = viewerLookOf(options);
    if (typeof airspace?.createView !== 'function') {
      throw new GridError('invalid-option', `${shown(airspace)} is not an airspace. Make one with createAirspace.`);
    }
    const gl = contextOf(canvas);
    const view = airspace.createView(viewOptionsOf(options));
    super('GridViewer', airspace);
    this.#options = { ...options };
    const scene: Scene = (this.#scene = {
      airspace,
      view,
      look,
      groups: new Map(),
      pose: OVERVIEW,
      moves: [],
      isAimed: false,
      waiters: [],
      isStale: true,
      onCameraChange: (pose) => this.#options.onCameraChange?.(pose),
      onFailure: (cause) => this.#fail(cause),
    });

    // A browser restores a context only if its loss is prevented.
    const keepContext = (event: Event) => event.preventDefault();
    canvas.addEventListener('webglcontextlost', keepContext);
    canvasesInUse.add(canvas);
    this.own(() => {
      canvasesInUse.delete(canvas);
      canvas.removeEventListener('webglcontextlost', keepContext);
      this.#screen?.destroy();
      this.#screen = undefined;
      for (const group of scene.groups.keys()) this.remove(group);
      view.destroy();
      this.#reject(new GridError('destroyed', 'The viewer was destroyed before it had settled.'));
    });
    this.#start(gl).catch((cause) => this.#fail(cause, 'load-failed'));
  }

  get stats(): Stats {
    this.checkAlive();
    return this.#scene.view.stats;
  }

  /** What is left out stays as it is. */
  setOptions(changes: GridViewerOptions): void {
    this.checkAlive();
    checkObject(changes, 'The changes');
    const options = { ...this.#options, ...changes };
    const look = viewerLookOf(options);
    this.#scene.view.setOptions(viewOptionsOf(changes));
    this.#options = options;
    Object.assign(this.#scene, { look, isStale: true });
  }

  setCamera(camera: Pose): void {
    this.checkAlive();
    const pose = (this.#scene.pose = checkedPose(camera));
    this.#scene.moves = [(controls) => controls.navigator.setPose(pose)];
    this.#scene.isAimed = true;
  }

  /** What `setCamera` takes. It reflects `zoomTo` and `setProjection` once a frame has been drawn. */
  getCamera(): Required<Pose> {
    this.checkAlive();
    return checkedPose(this.#scene.pose);
  }

  /** Fills the canvas with a zone, or with all that are visible. By default it looks north, and 45° down. */
  zoomTo(zoneId?: string, angles: Pick<Pose, 'heading' | 'pitch'> = {}): void {
    this.checkAlive();
    checkObject(angles, 'The angles');
    const { heading, pitch } = checkedPose({ ...OVERVIEW, heading: angles.heading, pitch: angles.pitch ?? -45 });
    const { airspace, moves } = this.#scene;
    const zones = zoneId == null ? airspace.zones : [{ ...airspace.store.byId(zoneId).zone, visible: true }];
    moves.push((controls) => controls.frame(zones, heading, pitch));
    this.#scene.isAimed ||= zones.length > 0;
  }

  /** What is in the middle of the canvas keeps its size. */
  setProjection(projection: 'perspective' | 'orthographic'): void {
    this.checkAlive();
    if (projection !== 'perspective' && projection !== 'orthographic') {
      const message = `The projection is ${shown(projection)}, and must be 'perspective' or 'orthographic'.`;
      throw new GridError('invalid-option', message);
    }
    this.#scene.moves.push((controls) => controls.grab().setOrthographic(projection === 'orthographic'));
  }

  /** Shows a LOD group until it is removed or destroyed. Any number of viewers can show the same one. */
  add(group: LodGroup): void {
    this.checkAlive();
    checkGroup(group);
    const scene = this.#scene;
    if (scene.groups.has(group)) return;
    const view = group.createView();
    scene.groups.set(group, view);
    scene.isStale = true;
    view.own(() => {
      scene.groups.delete(group);
      scene.isStale = true;
    });
  }

  remove(group: LodGroup): void {
    this.#scene.groups.get(group)?.destroy();
  }

  /** Resolves once a frame has been drawn with nothing left to load. */
  async settled(): Promise<void> {
    this.checkAlive();
    if (this.#failure) throw this.#failure;
    return new Promise((resolve, reject) => this.#scene.waiters.push({ resolve, reject }));
  }

  /** The first cell under a point of the last frame, in CSS pixels from the canvas's top left corner. */
  pick(position: { x: number; y: number }): PickedCell | undefined {
    this.checkAlive();
    if (!Number.isFinite(position?.x) || !Number.isFinite(position.y)) {
      throw new GridError('invalid-position', `${shown(position)} is not a position on the canvas, { x, y }.`);
    }
    return this.#screen?.pick(position);
  }

  async #start(gl: WebGL2RenderingContext): Promise<void> {
    const { Screen, loadRenderer } = await import('./screen.js').catch(missingFile);
    const module = await loadRenderer();
    if (!this.isDestroyed()) this.#screen = new Screen(gl, module, this.#scene);
  }

  /** It draws no more. The global script's part has a copy of `GridError` of its own, so the error is made anew. */
  #fail(cause: unknown, code = (cause as Partial<GridError>)?.code): void {
    if (this.isDestroyed()) return;
    const message = `The viewer cannot draw: ${messageOf(cause)}`;
    this.#failure = new GridError(typeof code === 'string' ? code : 'render-failed', message, { cause });
    this.#reject(this.#failure);
    this.#scene.view.report(this.#failure);
  }

  #reject(error: GridError): void {
    for (const waiter of this.#scene.waiters.splice(0)) waiter.reject(error);
  }
}
