// Times the calls of call-table.js, in Node or in a page.

import { HILLS } from './call-inputs.js';
import { CALLS } from './call-table.js';

const RUNS = 2;
/** A call that is done before this many milliseconds says nothing of its `signal`. */
const WORTH_ABORTING = 10;
const LONG_ENOUGH = 40;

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
  return { time: end - start, end, turns };
}

/** Over up to ten calls in a row, so that whatever else the machine does costs it as much as the large input. */
async function meanTime(call, { now }) {
  const start = now();
  let count = 0;
  for (; count < 10 && now() - start < LONG_ENOUGH; count++) await call({});
  return (now() - start) / count;
}

const longestHold = ({ turns }, host) => turns.reduce((most, turn) => Math.max(most, host.busyIn(...turn)), 0);

/** From an abort, half way through, to the end of the call. `counted` is as `host.busyIn`, and by default all counts. */
async function abortDelay(call, time, host, counted = (from, to) => to - from) {
  if (time <= WORTH_ABORTING) return 0;
  const run = await watch(call, host, time / 2);
  await host.nextTask();
  return Math.max(0, counted(run.end - run.time + time / 2, run.end));
}

const sceneIn = (grid, host) => ({ ...host, grid, airspace: grid.createAirspace({ ground: HILLS, geoid: 22 }) });

/** As `large` of `timeCalls`, from one run of one call. Its `abort` too leaves out the collector's pauses. */
export async function timeOnce(grid, [, size, , prepare], host) {
  const call = await prepare(sceneIn(grid, host), size);
  await host.nextTask();
  const run = await watch(call, host);
  await host.nextTask();
  return { time: run.time, hold: longestHold(run, host), abort: await abortDelay(call, run.time, host, host.busyIn) };
}

async function timeAt(size, prepare, grid, host) {
  const scenes = [0, 1].map(() => sceneIn(grid, host));
  const [smallCall, call] = [await prepare(scenes[0], size), await prepare(scenes[1], 10 * size)];
  const [runs, smallTimes] = [[], []];
  while (runs.length < RUNS) {
    runs.push(await watch(call, host));
    smallTimes.push(await meanTime(smallCall, host));
  }
  const time = Math.min(...runs.map((run) => run.time));
  const large = { time };
  if (runs[0].turns) {
    await host.nextTask();
    large.hold = Math.min(...runs.map((run) => longestHold(run, host)));
    large.abort = await abortDelay(call, time, host);
  }
  for (const { airspace } of scenes) airspace.destroy();
  return { small: { time: Math.min(...smallTimes) }, large };
}

/**
 * For each call whose name matches, the best `time` of the `small` and the `large` input. If it returns a promise, the
 * latter also has its longest `hold` of the thread, and the time from an `abort` to its end.
 * `host.busyIn(from, to)` is the time between two readings of `host.now` that was not the garbage collector's.
 */
export async function timeCalls(loadGrid, { threading, scale = 1, names = '' }, given = {}) {
  const host = { nextTask: nextMessage, now: () => performance.now(), busyIn: (from, to) => to - from, ...given };
  const grid = await loadGrid({ threading });
  const results = [];
  for (const [name, usual, unit, prepare] of CALLS.filter(([name]) => name.match(names))) {
    const size = scale * usual;
    results.push({ name, size: 10 * size, unit, ...(await timeAt(size, prepare, grid, host)) });
    host.onResult?.(results.at(-1));
  }
  grid.destroy();
  return results;
}
