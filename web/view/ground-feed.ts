import type { Heights } from '../airspace/heights.js';
import { GridError } from '../error.js';
import { Pacer } from '../runtime/pacer.js';
import type { Resource } from '../runtime/resource.js';

/** After the model has failed, it is left alone this long. */
const REST_MS = 5000;

/** Fetches the ground that a view's frames want. Without it they are safe, but rough. */
export class GroundFeed {
  #isFetching = false;
  #restsUntil?: number;

  constructor(
    private readonly view: Resource & { report(error: GridError): void },
    private readonly heights: Heights,
  ) {}

  /** Returns whether there is ground to wait for. Of several failures in a row, the first is reported. */
  fetch(): boolean {
    if (performance.now() < (this.#restsUntil ?? 0)) return false;
    if (!this.#isFetching) void this.#run();
    return true;
  }

  async #run(): Promise<void> {
    this.#isFetching = true;
    try {
      await this.heights.fetcher.fetch(new Pacer(this.view));
      this.#restsUntil = undefined;
    } catch (error) {
      const isNew = this.#restsUntil === undefined && !this.view.isDestroyed();
      this.#restsUntil = performance.now() + REST_MS;
      if (!(error instanceof GridError)) throw error;
      if (isNew) this.view.report(error);
    } finally {
      this.#isFetching = false;
    }
  }
}
