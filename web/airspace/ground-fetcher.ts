import type { Handle } from '../runtime/native.js';
import { Pacer } from '../runtime/pacer.js';
import type { Resource } from '../runtime/resource.js';
import { andThen, type Eventually, POINTS_IN_CALL } from './models.js';

/** Calls that a model which answers later has under way at once. */
const CALLS_AT_ONCE = 4;
/** After a model has failed with nobody waiting, it is left alone this long. */
const REST_MS = 1000;

/** `Fetch` of src/ground/fetch.h. */
interface NativeFetch extends Handle {
  plan(mostPoints: number): Float64Array | undefined;
  isOfGround(): boolean;
  coarseSpacing(): number;
  supply(heights: Float64Array, seaLevels: Float64Array): void;
}

export interface NativeWants {
  isWanting(): boolean;
  takeWanted(): NativeFetch;
}

/** A model's heights, and the sea levels that they need. */
export type Answer = [heights: Float64Array, seaLevels: Float64Array];

/** Gets the tiles of samples that the module has found missing. One batch is under way at a time, so no point is asked about twice. */
export class GroundFetcher {
  #turn?: Promise<void>;
  #answersLater = false;
  #isInBackground = false;
  #restsUntil = 0;

  constructor(
    private readonly owner: Resource,
    private readonly native: NativeWants,
    private readonly answer: (isGround: boolean, lonLat: Float64Array, coarseSpacing: number) => Eventually<Answer>,
  ) {}

  async fetch(pacer: Pacer): Promise<void> {
    if (this.native.isWanting()) await this.#finish(this.native.takeWanted(), pacer);
  }

  /** Returns whether the models answered at once. If not, the tiles come later. */
  fetchAtOnce(): boolean {
    if (this.#turn || this.#isResting()) {
      this.#fetchInBackground();
      return false;
    }
    const [fetch, pacer] = [this.native.takeWanted(), new Pacer(this.owner)];
    let more: Eventually<boolean> = true;
    try {
      while (more === true) more = this.#nextBatch(fetch, pacer);
    } catch {
      this.#rest();
    }
    if (more instanceof Promise) void this.#keepFetching(this.#finish(fetch, pacer, more), pacer);
    else fetch.delete();
    return more === false;
  }

  #fetchInBackground(): void {
    if (this.#isResting()) this.native.takeWanted().delete();
    else if (!this.#isInBackground) void this.#keepFetching(undefined, new Pacer(this.owner));
  }

  #isResting(): boolean {
    return performance.now() < this.#restsUntil;
  }

  /** Answers stay safe meanwhile, and the next call that waits for the ground tells of the failure. */
  #rest(): void {
    this.#restsUntil = performance.now() + REST_MS;
  }

  async #keepFetching(first: Promise<void> | undefined, pacer: Pacer): Promise<void> {
    this.#isInBackground = true;
    try {
      await first;
      for (pacer.check(); this.native.isWanting(); pacer.check()) await this.fetch(pacer);
    } catch {
      this.#rest();
    }
    this.#isInBackground = false;
  }

  async #finish(fetch: NativeFetch, pacer: Pacer, first?: Promise<boolean>): Promise<void> {
    try {
      await first;
      while (await this.#nextBatch(fetch, pacer)) await pacer.yieldIfDue();
    } catch (error) {
      // An abort may be what made the model fail.
      pacer.check();
      throw error;
    } finally {
      fetch.delete();
    }
  }

  /** Gives false at the end. */
  #nextBatch(fetch: NativeFetch, pacer: Pacer): Eventually<boolean> {
    const work = (): Eventually<boolean> => {
      const points = fetch.plan(POINTS_IN_CALL * (this.#answersLater ? CALLS_AT_ONCE : 1));
      if (!points) return false;
      const answer = this.answer(fetch.isOfGround(), points, fetch.coarseSpacing());
      this.#answersLater = answer instanceof Promise;
      return andThen(answer instanceof Promise ? pacer.wait(answer) : answer, (given) => {
        pacer.check();
        fetch.supply(...given);
        return true;
      });
    };
    const earlier = this.#turn;
    const result = earlier ? pacer.wait(earlier).then(work) : work();
    if (!(result instanceof Promise)) return result;
    const turn = Promise.allSettled([earlier, result]).then(() => {
      if (this.#turn === turn) this.#turn = undefined;
    });
    this.#turn = turn;
    return result;
  }
}
