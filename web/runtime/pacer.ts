import { badValue, GridError } from '../error.js';
import type { Resource } from './resource.js';

/** With the step that overruns it, a slice stays well within a frame. */
const SLICE_MS = 5;

/** Unlike a timer, a message is not delayed in a background tab. */
export async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
}

/** Keeps long work from holding the page, and ends it when it is aborted or its owner is destroyed. */
export class Pacer {
  #sliceStart = performance.now();

  constructor(
    private readonly owner: Resource,
    private readonly signal?: AbortSignal,
  ) {
    if (signal != null && typeof signal.addEventListener !== 'function') {
      throw badValue('signal', signal, "an AbortController's signal");
    }
    this.check();
  }

  get isOwnerAlive(): boolean {
    return !this.owner.isDestroyed();
  }

  check(): void {
    this.owner.checkAlive();
    if (!this.signal?.aborted) return;
    const error = new GridError('aborted', 'The work was aborted.', { cause: this.signal.reason });
    throw Object.assign(error, { name: 'AbortError' });
  }

  /** Milliseconds until it is the turn of other tasks. */
  get timeLeft(): number {
    return SLICE_MS - (performance.now() - this.#sliceStart);
  }

  /** Lets other tasks run, if it is their turn. */
  async yieldIfDue(): Promise<void> {
    if (this.timeLeft <= 0) await this.pause();
    this.check();
  }

  /** Lets other tasks run, and starts a new slice. It goes on even if the work has been aborted. */
  async pause(): Promise<void> {
    await nextTask();
    this.#sliceStart = performance.now();
  }

  /** Runs a generator that yields wherever it may be interrupted. */
  async run<T>(steps: Generator<void, T>): Promise<T> {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (this.timeLeft <= 0) await this.yieldIfDue();
    }
  }

  /** Waits for something that knows nothing of the signal or the owner, but no longer than they allow. */
  async wait<T>(promise: T | PromiseLike<T>): Promise<T> {
    // If the wait is given up, nobody else hears of a failure.
    Promise.resolve(promise).catch(() => {});
    this.check();
    let end!: () => void;
    const ended = new Promise<void>((resolve) => (end = resolve));
    const release = this.owner.own(end);
    this.signal?.addEventListener('abort', end);
    try {
      const result = await Promise.race([promise, ended]);
      this.check();
      return result as T;
    } finally {
      this.signal?.removeEventListener('abort', end);
      release();
    }
  }
}
