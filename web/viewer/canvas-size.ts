import type { Pixel } from './native.js';

/** Keeps a canvas's drawing buffer at one pixel for each of the device's. */
export class CanvasSize {
  /** In CSS pixels. A canvas that is not laid out keeps its buffer, and counts as that size. */
  size: Pixel = { x: 0, y: 0 };
  readonly #canvas: HTMLCanvasElement;
  #seen = '';

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Returns whether anything has changed. The picture may then be gone. */
  follow(): boolean {
    if (this.#seen === this.#state()) return false;
    const canvas = this.#canvas;
    const size = this.#content();
    const isLaidOut = size.x > 0 && size.y > 0;
    this.size = isLaidOut ? size : { x: canvas.width || 1, y: canvas.height || 1 };
    if (isLaidOut) {
      const { width, height } = getComputedStyle(canvas);
      canvas.width = Math.max(1, Math.round(size.x * devicePixelRatio));
      canvas.height = Math.max(1, Math.round(size.y * devicePixelRatio));
      // Without a size in CSS, a canvas is as large as its buffer, and the two would chase each other for ever.
      if (Math.abs(this.#content().x - size.x) > 1) canvas.style.width = width;
      if (Math.abs(this.#content().y - size.y) > 1) canvas.style.height = height;
    }
    this.#seen = this.#state();
    return true;
  }

  /** Where an event happened on the picture, even if CSS has scaled the canvas. */
  locate({ clientX, clientY }: MouseEvent): Pixel {
    const canvas = this.#canvas;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(canvas);
    return {
      x: ((clientX - left) * canvas.offsetWidth) / width - canvas.clientLeft - parseFloat(paddingLeft),
      y: ((clientY - top) * canvas.offsetHeight) / height - canvas.clientTop - parseFloat(paddingTop),
    };
  }

  #content(): Pixel {
    const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(this.#canvas);
    return {
      x: this.#canvas.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight),
      y: this.#canvas.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom),
    };
  }

  #state(): string {
    const { clientWidth, clientHeight, width, height } = this.#canvas;
    return [clientWidth, clientHeight, width, height, devicePixelRatio].join();
  }
}
