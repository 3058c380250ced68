import type { Pacer } from '../runtime/pacer.js';

/** Reading that yields, every millisecond or more often, where it may be paused. */
export type Work<T = void> = Generator<void, T, void>;

export type Pace = Pick<Pacer, 'timeLeft' | 'yieldIfDue'>;

/** Does the work in slices, between which other tasks run and a signal can end it. */
export async function paced<T>(work: Work<T>, pacer: Pace): Promise<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (pacer.timeLeft <= 0) await pacer.yieldIfDue();
  }
}
