import { GridError } from '../error.js';

/** Those who wait for a renderer to settle, and the faults that keep it from that. */
export class Waiters {
  /** Why it will never draw again. */
  failure?: GridError;
  readonly #waiting: { resolve(): void; reject(error: GridError): void }[] = [];
  /** The code of the error that has come on every frame since it was reported. */
  #standingError?: string;

  constructor(private readonly report: (error: GridError) => void) {}

  wait(): Promise<void> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  resolve(): void {
    this.take()();
  }

  /** Gives the means to resolve those who wait now, and none who come later. */
  take(): () => void {
    const taken = this.#waiting.splice(0);
    return () => {
      for (const waiter of taken) waiter.resolve();
    };
  }

  reject(error: GridError): void {
    for (const waiter of this.#waiting.splice(0)) waiter.reject(error);
  }

  fail(failure: GridError): void {
    if (this.failure) return;
    this.reject((this.failure = failure));
    this.report(failure);
  }

  /** For the work of a frame. Thrown from there, an error would stop the host's whole picture. */
  attempt<T>(work: () => T): T | undefined {
    try {
      const result = work();
      this.#standingError = undefined;
      return result;
    } catch (error) {
      if (!(error instanceof GridError)) throw error;
      this.reject(error);
      const isNew = error.code !== this.#standingError;
      this.#standingError = error.code;
      if (isNew) this.report(error);
    }
  }
}
