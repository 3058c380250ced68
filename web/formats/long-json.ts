// `JSON.parse` in steps, for a document or a feature with long lists: a survey's items, or a saved zone's codes.

import type { Work } from './work.js';

const BYTES_AT_A_TIME = 1 << 16;
const LONGEST_AT_ONCE = 1 << 19;
const [QUOTE, BACKSLASH, COMMA, LIST, OBJECT, LIST_END, OBJECT_END] = new TextEncoder().encode('"\\,[{]}');

/** A list or an object whose end has not come yet. Only one that turns out to be long gets `items`. */
interface Open {
  isList: boolean;
  bracket: number;
  /** Where the text starts that is not yet in `items`, and where the last member does. */
  rest: number;
  member: number;
  /** Of an object, its entries. */
  items?: unknown[];
}

/** `bytes` must be valid JSON. `decode` makes text of some of them. */
export function* parseLongJson(bytes: Uint8Array, decode: (bytes: Uint8Array) => string): Work<unknown> {
  if (bytes.length <= LONGEST_AT_ONCE) return JSON.parse(decode(bytes)) as unknown;
  const splitter = new Splitter(bytes, decode);
  while (splitter.advance()) yield;
  return splitter.result();
}

class Splitter {
  /** The first is a list that stands around the document. */
  readonly #open: Open[] = [{ isList: true, bracket: -1, rest: 0, member: 0 }];
  #at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly decode: (bytes: Uint8Array) => string,
  ) {}

  /** Returns whether there is more. */
  advance(): boolean {
    const [bytes, open] = [this.bytes, this.#open];
    let at = this.#at;
    for (const end = Math.min(at + BYTES_AT_A_TIME, bytes.length); at < end; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) {
        for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      } else if (byte === COMMA) {
        const inner = open[open.length - 1];
        inner.member = at;
        if (at - inner.rest > BYTES_AT_A_TIME) this.#take(inner, at);
      } else if (byte === LIST || byte === OBJECT) {
        open.push({ isList: byte === LIST, bracket: at, rest: at + 1, member: at + 1 });
      } else if (byte === LIST_END || byte === OBJECT_END) {
        const inner = open.pop()!;
        if (inner.items) this.#close(inner, at);
      }
    }
    return (this.#at = at) < bytes.length;
  }

  result(): unknown {
    return this.#take(this.#open[0], this.bytes.length)[0];
  }

  /** Parses the members up to `end`, of which the last may be finished by `tail`. */
  #take(outer: Open, end: number, tail = ''): unknown[] {
    const text = this.decode(this.bytes.subarray(outer.rest, end)).replace(/^\s*,/, '') + tail;
    const some = outer.isList
      ? (JSON.parse(`[${text}]`) as unknown[])
      : Object.entries(JSON.parse(`{${text}}`) as object);
    outer.items ??= [];
    for (const item of some) outer.items.push(item);
    outer.rest = end;
    return outer.items;
  }

  /** A long list or object becomes a member of the one around it. */
  #close(inner: Open, end: number): void {
    const items = this.#take(inner, end);
    const value = inner.isList ? items : Object.fromEntries(items as [string, unknown][]);
    const outer = this.#open.at(-1)!;
    // Alone, since an object has its names in an order of its own.
    this.#take(outer, outer.member);
    const members = this.#take(outer, inner.bracket, 'null');
    if (outer.isList) members[members.length - 1] = value;
    else (members.at(-1) as unknown[])[1] = value;
    outer.rest = end + 1;
  }
}
