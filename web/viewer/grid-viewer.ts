import type { Airspace } from '../airspace/airspace.js';
import { checkCallback, checkOptions } from '../check.js';
import { GridError, shown } from '../error.js';
import { BaseRenderer } from './base-renderer.js';
import { CanvasSize } from './canvas-size.js';
import { Controls } from './controls.js';
import type { Device } from './device.js';
import {
  type BackdropLook,
  backdropLookOf,
  checkedPose,
  type GridViewerOptions,
  type Pose,
  VIEWER_OPTIONS,
} from './options.js';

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
export class GridViewer extends BaseRenderer<GridViewerOptions> {
  readonly #airspace: Airspace;
  readonly #canvas: HTMLCanvasElement;
  readonly #size: CanvasSize;
  #backdrop: BackdropLook;
  /** They come with the device. */
  #controls?: Controls;
  #pose: Required<Pose> = OVERVIEW;
  #reportedPose = '';
  /** Changes of the camera, for the next frame: by then the canvas has its size. */
  #moves: ((controls: Controls) => void)[] = [];
  /** Until the camera has been aimed at something, it waits for the first zones. */
  #isAimed = false;

  constructor(canvas: HTMLCanvasElement, airspace: Airspace, options: GridViewerOptions = {}) {
    checkCallback(options?.onCameraChange, 'onCameraChange');
    const backdrop = backdropLookOf({ ...options });
    const gl = contextOf(canvas);
    super('GridViewer', airspace, options, VIEWER_OPTIONS);
    this.#airspace = airspace;
    this.#canvas = canvas;
    this.#size = new CanvasSize(canvas);
    this.#backdrop = backdrop;

    // A browser restores a context only if its loss is prevented.
    const keepContext = (event: Event) => event.preventDefault();
    canvas.addEventListener('webglcontextlost', keepContext);
    canvasesInUse.add(canvas);
    this.own(() => {
      canvasesInUse.delete(canvas);
      canvas.removeEventListener('webglcontextlost', keepContext);
      this.#controls?.setEnabled(false);
      this.#controls?.navigator.delete();
      gl.useProgram(null);
    });
    this.attach(gl);
  }

  override setOptions(changes: GridViewerOptions): void {
    checkCallback(changes?.onCameraChange, 'onCameraChange');
    const backdrop = backdropLookOf({ ...this.options, ...changes });
    super.setOptions(changes);
    this.#backdrop = backdrop;
  }

  setCamera(camera: Pose): void {
    this.checkAlive();
    const pose = (this.#pose = checkedPose(camera));
    this.#moves = [(controls) => controls.navigator.setPose(pose)];
    this.#isAimed = true;
  }

  /** What `setCamera` takes. It reflects `zoomTo` and `setProjection` once a frame has been drawn. */
  getCamera(): Required<Pose> {
    this.checkAlive();
    return { ...this.#pose, position: [...this.#pose.position] };
  }

  /** Fills the canvas with a zone, or with all that are visible. By default it looks north, and 45° down. */
  zoomTo(zoneId?: string, angles: Pick<Pose, 'heading' | 'pitch'> = {}): void {
    this.checkAlive();
    checkOptions(angles, ['heading', 'pitch'], 'The angles');
    const { heading, pitch } = checkedPose({ ...OVERVIEW, heading: angles.heading, pitch: angles.pitch ?? -45 });
    const airspace = this.#airspace;
    const zones = zoneId == null ? airspace.zones : [{ ...airspace.store.byId(zoneId).zone, visible: true }];
    this.#moves.push((controls) => controls.frame(zones, heading, pitch));
    this.#isAimed ||= zones.length > 0;
  }

  /** What is in the middle of the canvas keeps its size. */
  setProjection(projection: 'perspective' | 'orthographic'): void {
    this.checkAlive();
    if (projection !== 'perspective' && projection !== 'orthographic') {
      const message = `The projection is ${shown(projection)}, and must be 'perspective' or 'orthographic'.`;
      throw new GridError('invalid-option', message);
    }
    this.#moves.push((controls) => controls.grab().setOrthographic(projection === 'orthographic'));
  }

  /** @internal */
  protected onAnimationFrame(): void {
    const device = this.device!;
    const controls = (this.#controls ??= this.#createControls(device));
    this.#catchUp(controls);
    if (!this.needsFrame) return;

    const pose = (this.#pose = controls.navigator.pose());
    const { gl, module } = device;
    this.draw(
      () => module.projectCamera(controls.navigator.camera()),
      (paint) => {
        // Only meshes need multisampling. The other shaders smooth their own lines.
        const look = { ...this.#backdrop, antialias: this.#backdrop.antialias && this.groups.size > 0 };
        device.backdrop.begin(this.projection!, { x: gl.drawingBufferWidth, y: gl.drawingBufferHeight }, look);
        paint();
        device.backdrop.end(this.projection!);
      },
    );
    if (this.isDestroyed() || this.#reportedPose === JSON.stringify(pose)) return;
    this.#reportedPose = JSON.stringify(pose);
    this.options.onCameraChange?.(controls.navigator.pose());
  }

  #createControls({ module }: Device): Controls {
    const navigator = new module.Navigator();
    navigator.setPose(this.#pose);
    return new Controls(this.#canvas, navigator, {
      size: this.#size,
      cellAt: (pixel) => this.view.pick(navigator.rayAt(pixel)),
      hasCompass: () => this.#backdrop.compass,
      onInput: () => (this.isStale = this.#isAimed = true),
    });
  }

  /** Takes in all that has changed since the last frame. */
  #catchUp(controls: Controls): void {
    controls.setEnabled(Boolean(this.options.controls ?? true));
    if (this.#size.follow()) {
      controls.navigator.resize(this.#size.size);
      this.isStale = true;
    }
    if (!this.#isAimed && this.#airspace.zones.length > 0) this.zoomTo();
    for (const move of this.#moves.splice(0)) {
      move(controls);
      this.isStale = true;
    }
  }
}
