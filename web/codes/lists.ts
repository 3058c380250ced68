// Lists of codes cross to the module and back as bytes, a chunk at a time, so that no string or buffer is ever huge.

import { checkCodeList, notACode } from '../check.js';
import { CODES_IN_CHUNK } from '../generated/core.js';
import type { Native } from '../runtime/native.js';
import type { PackedGeoSOT } from './geosot.js';

/** Of src/bindings/code_lists.cpp. */
export interface NativeCodeLists extends Native {
  encodeMany(sink: CodeSink, coordinates: Float64Array, level: number, dimensions: number): void;
  decodeMany(codes: CodeSource, out: Float64Array): void;
  children(sink: CodeSink, code: string): void;
  compact(sink: CodeSink, codes: CodeSource): void;
  uncompact(sink: CodeSink, codes: CodeSource, level: number): void;
  union(sink: CodeSink, a: CodeSource, b: CodeSource): void;
  intersection(sink: CodeSink, a: CodeSource, b: CodeSource): void;
  difference(sink: CodeSink, a: CodeSource, b: CodeSource): void;
  toGeoSOT64(codes: CodeSource): PackedGeoSOT;
  fromGeoSOT64(sink: CodeSink, cells: PackedGeoSOT): void;
}

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

/** For each chunk in turn: a new buffer for each would keep the garbage collector busy. */
let scratch = /* @__PURE__ */ new Uint8Array();

function scratchOf(length: number): Uint8Array {
  if (scratch.length < length) scratch = new Uint8Array(length);
  return scratch;
}

/** The module asks it for its chunks. `offset` is the index of its first code in a longer list, for refusals. */
export class CodeSource {
  readonly count: number;
  readonly #codes: readonly unknown[];

  constructor(
    codes: Iterable<string>,
    readonly offset = 0,
  ) {
    checkCodeList(codes);
    const list: readonly unknown[] = (this.#codes = Array.isArray(codes) ? codes : [...codes]);
    const bad = list.findIndex((code) => typeof code !== 'string');
    if (bad >= 0) throw notACode(list[bad], offset + bad);
    this.count = list.length;
  }

  /** With a NUL between the codes. It is valid until the next chunk of any list. */
  chunkAt(first: number): Uint8Array {
    const text = this.#codes.slice(first, first + CODES_IN_CHUNK).join('\0');
    const { read, written } = encoder.encodeInto(text, scratchOf(Math.min(text.length, 64 * CODES_IN_CHUNK)));
    return read === text.length ? scratch.subarray(0, written) : encoder.encode(text);
  }
}

/** The module gives it a result. */
class CodeSink {
  codes: string[] = [];
  #count = 0;

  reserve(count: number): void {
    this.codes = new Array<string>(count);
  }

  /** Each code has its length before it. */
  add(chunk: Uint8Array): void {
    const [{ codes }, { length }, bytes] = [this, chunk, scratchOf(chunk.length)];
    // A decoder does not read shared memory.
    bytes.set(chunk);
    const text = decoder.decode(bytes.subarray(0, length));
    let next = this.#count;
    for (let at = 0; at < length; at += bytes[at] + 1) codes[next++] = text.slice(at + 1, at + 1 + bytes[at]);
    this.#count = next;
  }
}

export function collectCodes(write: (sink: CodeSink) => void): string[] {
  const sink = new CodeSink();
  write(sink);
  return sink.codes;
}
