// Asks the caller's models of the ground and the geoid, which may answer at once or later.

import type { HeightModel } from '../api/ground.js';
import { GridError, messageOf, shown } from '../error.js';

export const POINTS_IN_CALL = 4096;

export type Eventually<T> = T | Promise<T>;

/** Unlike `await`, it goes on at once if it can. */
export function andThen<T, U>(value: Eventually<T>, next: (value: T) => Eventually<U>): Eventually<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

function toHeights(name: string, given: ArrayLike<number>, count: number): ArrayLike<number> {
  if (given?.length === count) {
    return ArrayBuffer.isView(given) ? given : Array.from(given, (each) => (typeof each === 'number' ? each : NaN));
  }
  const what = given?.length === undefined ? shown(given) : `${given.length} heights`;
  const cure = 'It must give a number of metres for each lon, lat pair.';
  throw new GridError('invalid-model', `The ${name} model gave ${what} for ${count} points. ${cure}`, {
    problem: 'wrong-length',
    name,
    count: given?.length,
    expected: count,
  });
}

/** A height for each of lon, lat, lon, lat, …, or NaN where the model gives no number. */
export function ask(name: string, model: HeightModel, lonLat: Float64Array): Eventually<Float64Array> {
  const heights = new Float64Array(lonLat.length / 2);
  if (typeof model === 'number') return heights.fill(model);
  const refuse = (cause: unknown): never => {
    throw new GridError('invalid-model', `The ${name} model failed: ${messageOf(cause)}`, { cause, name });
  };
  const call = (points: Float64Array): Eventually<ArrayLike<number>> => {
    try {
      const answer = model(points);
      return (answer as Partial<Promise<unknown>>)?.then ? Promise.resolve(answer).catch(refuse) : answer;
    } catch (cause) {
      return refuse(cause);
    }
  };

  const pending: Promise<void>[] = [];
  for (let first = 0; first < heights.length; first += POINTS_IN_CALL) {
    const count = Math.min(POINTS_IN_CALL, heights.length - first);
    const answer = call(lonLat.slice(2 * first, 2 * (first + count)));
    const done = andThen(answer, (given) => heights.set(toHeights(name, given, count), first));
    // If a later call throws at once, nobody waits for this one.
    if (done) void pending[pending.push(done) - 1].catch(() => {});
  }
  return pending.length > 0 ? Promise.all(pending).then(() => heights) : heights;
}
