// A long list of strings or numbers, such as a saved zone's codes, is parsed a little at a time and kept out of the
// scan, whose text would have to be copied whole.

import { concatenated } from '../runtime/steps.js';
import type { Splice } from './spliced-bytes.js';
import type { Work } from './work.js';

const BYTES_AT_A_TIME = 1 << 15;
const [QUOTE, COMMA] = new TextEncoder().encode('",');

/** Most of the items of a list, from its first. Their filler is one string, the `mark`. */
export interface LongList extends Splice {
  mark: string;
  items: unknown[][];
}

/** `start` is just after the list's bracket. Undefined if it does not begin with many such items. */
export function* readLongList(bytes: Uint8Array, start: number): Work<LongList | undefined> {
  const items: unknown[][] = [];
  let at = start;
  for (let some; (some = itemsAt(bytes.subarray(at, at + BYTES_AT_A_TIME))); yield) {
    items.push(some.items);
    at += some.length + 1;
  }
  if (items.length === 0) return undefined;
  const mark = `${start} ${Math.random()}`;
  return { start, end: at - 1, filler: new TextEncoder().encode(`"${mark}"`), mark, items };
}

/** Up to a comma near the end. If they parse, that comma is none within a string. */
function itemsAt(bytes: Uint8Array): { items: unknown[]; length: number } | undefined {
  let length = bytes.length - 1;
  while (length > 0 && !(bytes[length] === COMMA && bytes[length - 1] === QUOTE)) length--;
  if (length <= 0) length = bytes.lastIndexOf(COMMA);
  try {
    const text = new TextDecoder('UTF-8', { fatal: true, ignoreBOM: true }).decode(
      bytes.subarray(0, Math.max(length, 0)),
    );
    const items = JSON.parse(`[${text}]`) as unknown[];
    const areFlat = items.length > 0 && items.every((item) => typeof item !== 'object' || item === null);
    return areFlat ? { items, length } : undefined;
  } catch {
    // The list ends in them, or the scan will say what is wrong.
    return undefined;
  }
}

/** Puts the lists' items in the place of their marks. */
export function* withLongLists(value: unknown, lists: LongList[]): Work<unknown> {
  if (typeof value !== 'object' || value === null) return value;
  const members = value as Record<string, unknown>;
  for (const [name, member] of Object.entries(members)) {
    if (typeof member === 'object') members[name] = yield* withLongLists(member, lists);
  }
  const list = Array.isArray(value) && lists.find(({ mark }) => mark === value[0]);
  if (list) return yield* concatenated([...list.items, (value as unknown[]).slice(1)]);
  yield;
  return value;
}
