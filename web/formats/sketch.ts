// Reads `Sketch::numbers` of src/query/sketch.h.

import type { Limit } from '../api/ground.js';

export type Polygons = number[][][][];

/** Without limits, it has the zone's own. */
export interface Layer {
  polygons: Polygons;
  lower?: Limit;
  upper?: Limit;
}

export function* unpacked(numbers: Float64Array): Generator<void, Layer[]> {
  let at = 0;
  function* list(depth: number): Generator<void, unknown[]> {
    const items: unknown[] = [];
    for (let count = numbers[at++]; count > 0; count--) {
      items.push(depth > 1 ? yield* list(depth - 1) : [rounded(numbers[at++]), rounded(numbers[at++])]);
      if (count % 1024 === 0 || depth > 1) yield;
    }
    return items;
  }
  const layers: Layer[] = [];
  while (at < numbers.length) {
    const [lower, upper] = [numbers[at++], numbers[at++]].map((height) =>
      Number.isNaN(height) ? undefined : { height, reference: 'ellipsoid' as const },
    );
    layers.push({ lower, upper, polygons: (yield* list(3)) as Polygons });
  }
  return layers;
}

/** To a tenth of a millimetre. */
export function rounded(degrees: number): number {
  return Math.round(1e9 * degrees) / 1e9;
}
