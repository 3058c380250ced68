// Times the calls of call-table.js, in Node or in a page.

import { HILLS } from './call-inputs.js';
import { CALLS } from './call-table.js';

const RUNS = 2;
/** A call that is done before this many milliseconds says nothing of its `signal`. */
const WORTH_ABORTING = 10;

/** A page's `setImmediate`. */
function nextMessage() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/** The milliseconds that a call takes, and the stretches for which it keeps the thread. It aborts at `abortAt`. */
async function watch(call, { nextTask, now }, abortAt = Infinity) {
  const [controller, start, turns] = [new AbortController(), now(), []];
  let end;
  const finish = () => (end = now());
  const result = call({ signal: controller.signal });
  if (!(result instanceof Promise)) return { time: finish() - start };
  const settled = result.catch((error) => (error.code === 'aborted' ? undefined : Promise.reject(error)));
  settled.then(finish, finish);
  for (let from = start; end === undefined; from = turns.at(-1)[1]) {
    await nextTask();
    turns.push([from, now()]);
    if (now() - start >= abortAt) controller.abort();
  }
  await settled;
  return { time: end - start, turns };
}

async function timeAt(size, prepare, grid, host) {
  const airspace = grid.createAirspace({ ground: HILLS, geoid: 22 });
  const call = await prepare({ grid, airspace, nextTask: host.nextTask }, size);
  const runs = [];
  while (runs.length < RUNS) runs.push(await watch(call, host));
  const time = Math.min(...runs.map((run) => run.time));
  const found = { time };
  if (runs[0].turns) {
    await host.nextTask();
    const longest = ({ turns }) => turns.reduce((most, turn) => Math.max(most, host.busyIn(...turn)), 0);
    found.hold = Math.min(...runs.map(longest));
    const waits = [];
    while (time > WORTH_ABORTING && waits.length < RUNS)
      waits.push((await watch(call, host, time / 2)).time - time / 2);
    if (waits.length > 0) found.abort = Math.max(0, Math.min(...waits));
  }
  airspace.destroy();
  return found;
}

/**
 * For each call whose name matches, the best `time` of the `small` and the `large` input. A call that returns a promise
 * also has its longest `hold` of the thread, and the time from an `abort` to its end.
 * `host.busyIn(from, to)` is the time between two readings of `host.now` that was not the garbage collector's.
 */
export async function timeCalls(loadGrid, { threading, scale = 1, names = '' }, given = {}) {
  const host = { nextTask: nextMessage, now: () => performance.now(), busyIn: (from, to) => to - from, ...given };
  const grid = await loadGrid({ threading });
  const results = [];
  for (const [name, usual, unit, prepare] of CALLS.filter(([name]) => name.match(names))) {
    const size = scale * usual;
    // The large one is first, or the small one would be timed before its code is optimised.
    const large = await timeAt(10 * size, prepare, grid, host);
    const small = await timeAt(size, prepare, grid, host);
    results.push({ name, size: 10 * size, unit, small, large });
    host.onResult?.(results.at(-1));
  }
  grid.destroy();
  return results;
}
