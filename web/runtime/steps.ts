// Loops over long lists, for `Pacer.run`. A list of up to a few thousand items is done within the first step.

import type { Work } from '../formats/work.js';

const ITEMS_AT_A_TIME = 2048;

interface TypedArray<T> extends ArrayLike<unknown> {
  set(items: T, offset: number): void;
  subarray(first: number, end: number): T;
}

export function* inRanges(count: number, visit: (first: number, end: number) => unknown): Work {
  for (let first = 0; first < count; first += ITEMS_AT_A_TIME) {
    if (first > 0) yield;
    visit(first, Math.min(first + ITEMS_AT_A_TIME, count));
  }
}

export function inSteps(count: number, visit: (index: number) => unknown): Work {
  return inRanges(count, (first, end) => {
    for (let i = first; i < end; i++) visit(i);
  });
}

export function* mapped<T, U>(list: ArrayLike<T>, map: (item: T, index: number) => U): Work<U[]> {
  const result = new Array<U>(list.length);
  yield* inSteps(list.length, (i) => (result[i] = map(list[i], i)));
  return result;
}

/** A list that grows by `push` is copied whole now and then, which takes too long once it has millions of items. */
export function* concatenated<T>(lists: T[][]): Work<T[]> {
  if (lists.length === 1) return lists[0];
  const all = new Array<T>(lists.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) all[at++] = list[i];
    yield;
  }
  return all;
}

export function* copied<T extends TypedArray<T>>(array: T): Work<T> {
  const copy = new (array.constructor as new (length: number) => T)(array.length);
  yield* inRanges(array.length, (first, end) => copy.set(array.subarray(first, end), first));
  return copy;
}

export function atOnce<T>(steps: Generator<void, T>): T {
  for (let step; ;) if ((step = steps.next()).done) return step.value;
}
