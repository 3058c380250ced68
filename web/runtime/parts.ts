// The large parts, which are fetched only when needed.

import type { Engine } from './engine.js';
import { missingFile } from './faults.js';
import type { PartName } from './native.js';
import type { Pacer } from './pacer.js';

export const parts = {
  pthreads: () => import('build:pthreads').catch(missingFile),
  worker: () => import('build:worker').catch(missingFile),
};

/** The only way to some glue, and so to the part of the module that it calls. */
export class OnDemand<Glue> {
  #glue?: Glue;

  constructor(
    private readonly part: PartName,
    private readonly fetchGlue: () => Promise<Glue>,
  ) {}

  isReady(engine: Engine): boolean {
    return !engine.link(this.part) && this.#glue !== undefined;
  }

  /** If it is ready, the work starts within this call. */
  async use<T>(engine: Engine, pacer: Pacer, work: (glue: Glue) => Promise<T>): Promise<T> {
    if (!this.isReady(engine)) {
      [this.#glue] = await pacer.wait(Promise.all([this.fetchGlue().catch(missingFile), engine.link(this.part)]));
    }
    return work(this.#glue!);
  }
}
