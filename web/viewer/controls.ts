import type { PickedCell } from '../api/view.js';
import type { Zone } from '../api/zones.js';
import type { CanvasSize } from './canvas-size.js';
import type { Navigator, Pixel } from './native.js';

const DEGREES_PER_PIXEL = 0.3;
const ZOOM_PER_PIXEL = 0.0015;
/** A wheel's steps in pixels, by `deltaMode`. */
const WHEEL_UNITS = [1, 33, 400];
const KEY_STEP = { pixels: 40, degrees: 5, zoom: 0.8 };
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** CSS pixels, as in src/render/backdrop.cpp. */
const COMPASS = { radius: 20, inset: 30 };

/** Where the fingers are, taken together. */
interface Touches extends Pixel {
  spread: number;
  degrees: number;
}

export interface ControlsContext {
  size: CanvasSize;
  /** The cell seen at a pixel, with the camera as it is now. */
  cellAt(pixel: Pixel): PickedCell | undefined;
  hasCompass(): boolean;
  /** Hears that the camera may have moved. */
  onInput(): void;
}

/** Turns mouse, touch and keyboard into the navigator's gestures. */
export class Controls {
  readonly #pointers = new Map<number, Pixel>();
  #isOrbiting = false;
  #listening?: AbortController;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    readonly navigator: Navigator,
    private readonly context: ControlsContext,
  ) {}

  /** Turning them off leaves the canvas as it was found. */
  setEnabled(isEnabled: boolean): void {
    if (isEnabled === Boolean(this.#listening)) return;
    this.#listening?.abort();
    this.#listening = isEnabled ? new AbortController() : undefined;
    if (this.#listening) this.#listen(this.#listening.signal);
  }

  /** Takes hold of what is seen at a pixel: by default, the middle one. */
  grab(pixel = this.#middle()): Navigator {
    const cell = this.context.cellAt(pixel);
    this.navigator.grab(
      pixel,
      cell && [(cell.west + cell.east) / 2, (cell.south + cell.north) / 2, (cell.bottom! + cell.top!) / 2],
    );
    return this.navigator;
  }

  /** Fills the canvas with those that are visible. An unlimited one is framed by its floor, since its walls fade out. */
  frame(zones: readonly Zone[], heading = 0, pitch = -45): void {
    const numbers = zones.flatMap(({ visible, upper, bounds: { west, south, east, north, bottom, top } }) =>
      visible ? [west, south, east, north, bottom, upper === Infinity ? bottom : top] : [],
    );
    this.navigator.frame(numbers, heading, pitch);
  }

  #listen(signal: AbortSignal): void {
    const { canvas } = this;
    const { touchAction } = canvas.style;
    const hadTabIndex = canvas.hasAttribute('tabindex');
    canvas.style.touchAction = 'none';
    if (!hadTabIndex) canvas.tabIndex = 0;
    signal.onabort = () => {
      canvas.style.touchAction = touchAction;
      if (!hadTabIndex) canvas.removeAttribute('tabindex');
      this.#pointers.clear();
    };

    /** `handle` returns whether it has moved the camera. */
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      handle: (event: HTMLElementEventMap[Name]) => boolean | void,
    ) => {
      const listener = (event: HTMLElementEventMap[Name]) => {
        if (!handle(event)) return;
        event.preventDefault();
        this.context.onInput();
      };
      canvas.addEventListener(name, listener, { signal, passive: false });
    };
    on('pointerdown', (event) => this.#press(event));
    on('pointermove', (event) => this.#drag(event));
    on('pointerup', (event) => this.#lift(event));
    on('pointercancel', (event) => this.#lift(event));
    on('contextmenu', (event) => event.preventDefault());
    on('keydown', (event) => this.#key(event));
    on('dblclick', (event) => !this.#isOnCompass(event) && this.#zoom(event, event.shiftKey ? 2 : 0.5));
    on('wheel', (event) => {
      // A trackpad's pinch comes as small steps with the control key.
      const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode] * (event.ctrlKey ? 5 : 1);
      return this.#zoom(event, Math.exp(ZOOM_PER_PIXEL * Math.max(-400, Math.min(pixels, 400))));
    });
  }

  #press(event: PointerEvent): boolean {
    if (this.#pointers.size === 0 && this.#isOnCompass(event)) return this.#faceNorth();
    // A pointer that a script made up cannot be captured.
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.context.size.locate(event));
    this.#isOrbiting = event.button > 0 || event.shiftKey || event.ctrlKey;
    this.#regrab();
    return false;
  }

  #lift({ pointerId }: PointerEvent): void {
    if (this.#pointers.delete(pointerId)) this.#regrab();
  }

  #regrab(): void {
    if (this.#pointers.size > 0) this.grab(this.#isOrbiting ? undefined : this.#touches());
  }

  #drag(event: PointerEvent): boolean {
    if (!this.#pointers.has(event.pointerId)) return false;
    const { navigator } = this;
    const before = this.#touches();
    this.#pointers.set(event.pointerId, this.context.size.locate(event));
    const after = this.#touches();
    const [right, down] = [after.x - before.x, after.y - before.y];
    if (this.#isOrbiting) {
      navigator.orbit(right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL);
    } else if (this.#pointers.size === 1) {
      navigator.pan(after);
    } else {
      // Two fingers pinch, twist, and tilt by going up or down together.
      if (before.spread > 0 && after.spread > 0) navigator.zoom(before.spread / after.spread);
      navigator.orbit(before.degrees - after.degrees, -down * DEGREES_PER_PIXEL);
    }
    return true;
  }

  #zoom(event: MouseEvent, factor: number): boolean {
    this.grab(this.context.size.locate(event)).zoom(factor);
    this.#regrab();
    return true;
  }

  #key({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey) return false;
    const arrow = ARROWS[key];
    const { x, y } = this.#middle();
    if (arrow && shiftKey) this.grab().orbit(arrow[0] * KEY_STEP.degrees, -arrow[1] * KEY_STEP.degrees);
    else if (arrow) this.grab().pan({ x: x - arrow[0] * KEY_STEP.pixels, y: y - arrow[1] * KEY_STEP.pixels });
    else if (key === '+' || key === '=') this.grab().zoom(KEY_STEP.zoom);
    else if (key === '-' || key === '_') this.grab().zoom(1 / KEY_STEP.zoom);
    else return key.toLowerCase() === 'n' && this.#faceNorth();
    return true;
  }

  #faceNorth(): boolean {
    this.grab();
    // The turn is about the held point, whose north is not quite the camera's.
    for (let round = 0; round < 3; round++) this.navigator.orbit(-this.navigator.pose().heading, 0);
    return true;
  }

  #isOnCompass(event: MouseEvent): boolean {
    const { x, y } = this.context.size.locate(event);
    const away = Math.hypot(this.context.size.size.x - COMPASS.inset - x, COMPASS.inset - y);
    return this.context.hasCompass() && away <= COMPASS.radius;
  }

  #middle(): Pixel {
    const { x, y } = this.context.size.size;
    return { x: x / 2, y: y / 2 };
  }

  #touches(): Touches {
    const [a, b = a] = this.#pointers.values();
    const [across, down] = [b.x - a.x, b.y - a.y];
    const degrees = (Math.atan2(down, across) * 180) / Math.PI;
    return { x: a.x + across / 2, y: a.y + down / 2, spread: Math.hypot(across, down), degrees };
  }
}
