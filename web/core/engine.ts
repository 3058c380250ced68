import { GridError } from '../error.js';
import type { Thread } from './host.js';
import type { Native } from './native.js';

/** A running module, and the workers that make its tiles. */
export abstract class Engine {
  abstract readonly native: Native;
  /** Why no more tiles will be made. */
  failure?: GridError;
  protected readonly threads = new Set<Thread>();
  #waiters: { resolve(): void; reject(error: GridError): void }[] = [];

  /** Hands waiting jobs to the workers, where they cannot take them by themselves. */
  dispatch(): void {}

  get allocatedBytes(): number {
    return this.native.allocatedBytes();
  }

  /** Resolves when a worker has next got something done. Only this keeps a Node process alive. */
  progress(): Promise<void> {
    if (this.failure) return Promise.reject(this.failure);
    if (this.#waiters.length === 0) this.#hold(true);
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  /** Makes those who wait for `progress` look again. */
  wake(): void {
    if (this.#waiters.length > 0) this.#hold(false);
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  stop(reason: GridError): void {
    this.failure ??= reason;
    for (const thread of this.threads) this.dismiss(thread);
    for (const waiter of this.#waiters.splice(0)) waiter.reject(reason);
  }

  protected enlist(thread: Thread): Thread {
    this.threads.add(thread);
    thread.hold?.(this.#waiters.length > 0);
    return thread;
  }

  protected dismiss(thread: Thread): void {
    this.threads.delete(thread);
    thread.onmessage = thread.onerror = null;
    thread.terminate();
  }

  #hold(held: boolean): void {
    for (const thread of this.threads) thread.hold?.(held);
  }
}

export function workerLost(cause = 'It gave no reason.'): GridError {
  return new GridError(
    'worker-lost',
    `A worker stopped, and no more tiles can be made. Call loadGrid() again. ${cause}`,
  );
}
