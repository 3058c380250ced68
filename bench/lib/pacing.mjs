import { PerformanceObserver } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';

/** Milliseconds. */
export const PACING_LIMITS = {
  hold: ['Longest hold of the main thread', 16],
  abort: ['Longest wait after a `signal`', 50],
};

/** Gives `work` the host that call-timing.js needs, which leaves the garbage collector's pauses out. */
export async function inNodeHost(work) {
  const collections = [];
  const observer = new PerformanceObserver((list) => collections.push(...list.getEntries()));
  observer.observe({ entryTypes: ['gc'] });
  const overlap = ({ startTime, duration }, from, to) =>
    Math.max(Math.min(startTime + duration, to) - Math.max(startTime, from), 0);
  const busyIn = (from, to) => collections.reduce((rest, gc) => rest - overlap(gc, from, to), to - from);
  try {
    return await work({ nextTask: setImmediate, now: () => performance.now(), busyIn });
  } finally {
    observer.disconnect();
  }
}
