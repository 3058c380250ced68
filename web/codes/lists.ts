import { checkCodeList, notACode } from '../check.js';
import { CODES_IN_CHUNK } from '../generated/core.js';
import type { Native } from '../runtime/native.js';
import type { PackedGeoSOT } from './geosot.js';

/**
 * Codes as bytes, in chunks, so that no string or buffer is ever huge. On the way in they have a NUL between them.
 * On the way out each has its length before it.
 */
type PackedCodes = [count: number, ...chunks: Uint8Array[]];

/** Of src/bindings/code_lists.cpp. */
export interface NativeCodeLists extends Native {
  encodeMany(coordinates: Float64Array, count: number, level: number, dimensions: number): PackedCodes;
  decodeMany(codes: PackedCodes, out: Float64Array): void;
  children(code: string): PackedCodes;
  compact(codes: PackedCodes): PackedCodes;
  uncompact(codes: PackedCodes, level: number): PackedCodes;
  union(a: PackedCodes, b: PackedCodes): PackedCodes;
  intersection(a: PackedCodes, b: PackedCodes): PackedCodes;
  difference(a: PackedCodes, b: PackedCodes): PackedCodes;
  toGeoSOT64(codes: PackedCodes): PackedGeoSOT;
  fromGeoSOT64(cells: PackedGeoSOT): PackedCodes;
}

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

export function packCodes(codes: Iterable<string>): PackedCodes {
  checkCodeList(codes);
  const list: unknown[] = Array.isArray(codes) ? codes : [...codes];
  const packed: PackedCodes = [list.length];
  for (let first = 0; first < list.length; first += CODES_IN_CHUNK) packed.push(packChunk(list, first));
  return packed;
}

export function packChunk(list: readonly unknown[], first: number): Uint8Array {
  const codes = list.slice(first, first + CODES_IN_CHUNK);
  const bad = codes.findIndex((code) => typeof code !== 'string');
  if (bad >= 0) throw notACode(codes[bad], first + bad);
  return encoder.encode(codes.join('\0'));
}

export function unpackCodes([count, ...chunks]: PackedCodes): string[] {
  const codes = new Array<string>(count);
  let next = 0;
  for (const bytes of chunks) {
    const text = decoder.decode(bytes);
    for (let at = 0; at < bytes.length; at += bytes[at] + 1) codes[next++] = text.slice(at + 1, at + 1 + bytes[at]);
  }
  return codes;
}
