import type { GeoSOT64 } from '../api/cells.js';
import { checkOptions } from '../check.js';
import { GridError, shown } from '../error.js';

/** A `GeoSOT64` as it crosses to the module, with each code as its low and its high half. 2D has no `heights`. */
export interface PackedGeoSOT {
  halves: Uint32Array;
  heights: Uint32Array;
  levels: Uint8Array;
}

/** Signed arrays hold the same bits, and are what SQL's integers give. */
function checkArray(array: ArrayBufferView & { length: number }, name: string, types: string[], length: number): void {
  const type = ArrayBuffer.isView(array) ? String(Reflect.get(array, Symbol.toStringTag)) : '';
  if (!types.includes(type)) {
    const message = `${name} is ${type || shown(array)}, and must be a ${types[0]}.`;
    throw new GridError('invalid-code', message, { problem: 'bad-value', name, value: array });
  }
  if (array.length === length) return;
  const details = { problem: 'wrong-length', name, count: array.length, expected: length };
  throw new GridError('invalid-code', `There are ${array.length} ${name} for ${length} codes.`, details);
}

export function packGeoSOT64(cells: GeoSOT64): PackedGeoSOT {
  checkOptions(cells, ['codes', 'heights', 'levels'], 'The GeoSOT cells');
  const { codes, heights, levels } = cells;
  checkArray(codes, 'codes', ['BigUint64Array', 'BigInt64Array'], codes?.length);
  checkArray(levels, 'levels', ['Uint8Array'], codes.length);
  if (heights !== undefined) checkArray(heights, 'heights', ['Uint32Array', 'Int32Array'], codes.length);
  const halves = new Uint32Array(codes.buffer, codes.byteOffset, 2 * codes.length);
  return { halves, heights: heights ?? new Uint32Array(), levels };
}

export function unpackGeoSOT64({ halves, heights, levels }: PackedGeoSOT): GeoSOT64 {
  const codes = new BigUint64Array(halves.buffer);
  return heights.length > 0 ? { codes, heights, levels } : { codes, levels };
}
