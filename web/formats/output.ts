import type { Pacer } from '../runtime/pacer.js';

const CHARACTERS_AT_A_TIME = 1 << 17;

/** Text in pieces, none of which takes long to make. One that is undefined ends a step of other work. */
export type Pieces = Iterable<string | void>;

/** Joins them in slices between which other tasks run. */
export async function blobOf(pieces: Pieces, type: string, pacer: Pacer): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunksOf(pieces, pacer)) parts.push(new Blob([chunk]));
  return new Blob(parts, { type });
}

/** The last may be empty. */
export async function* chunksOf(pieces: Pieces, pacer: Pacer): AsyncGenerator<string> {
  let [chunk, count] = ['', 0];
  for (const piece of pieces) {
    const isFull = (chunk += piece ?? '').length >= CHARACTERS_AT_A_TIME;
    if (isFull) yield chunk;
    if (isFull) chunk = '';
    if ((isFull || !piece || piece.length > 1024 || ++count % 16 === 0) && pacer.timeLeft <= 0)
      await pacer.yieldIfDue();
  }
  yield chunk;
}

const ITEMS_AT_A_TIME = 1024;

/**
 * As `JSON.stringify`, in pieces, for values that may hold long lists. Typed arrays become lists, of text for 64 bits.
 * `members` is the text of more members, for an object that has some.
 */
export function* jsonOf(value: unknown, members = ''): Generator<string> {
  if (sizeOf(value, ITEMS_AT_A_TIME) <= ITEMS_AT_A_TIME) {
    const json = JSON.stringify(value) ?? 'null';
    yield members ? `${json.slice(0, -1)},${members}}` : json;
    return;
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const list = value as unknown[];
    for (let first = 0, end = 0; first < list.length; first = end) {
      yield first > 0 ? ',' : '[';
      for (let room = ITEMS_AT_A_TIME; end < list.length && (room -= sizeOf(list[end], room)) >= 0;) end++;
      if (end === first) yield* jsonOf(list[end++]);
      else yield JSON.stringify(Array.from(list.slice(first, end), withoutBigInt)).slice(1, -1);
    }
    yield list.length > 0 ? ']' : '[]';
    return;
  }
  let separator = '{';
  for (const [name, member] of Object.entries(value as object)) {
    if (member === undefined) continue;
    yield `${separator}${JSON.stringify(name)}:`;
    yield* jsonOf(member);
    separator = ',';
  }
  yield separator === '{' ? '{}' : members ? `,${members}}` : '}';
}

const withoutBigInt = (item: unknown) => (typeof item === 'bigint' ? `${item}` : item);

/** The count of the values in it, or any number above `most`. */
function sizeOf(value: unknown, most: number): number {
  if (typeof value !== 'object' || value === null) return 1;
  if (Array.isArray(value) && typeof value[0] === 'number') return 1 + value.length;
  if (ArrayBuffer.isView(value)) return Infinity;
  let size = 1;
  for (const item of Array.isArray(value) ? (value as unknown[]) : Object.values(value)) {
    if (size > most) break;
    size += sizeOf(item, most - size);
  }
  return size;
}
