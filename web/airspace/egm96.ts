// EGM96, in the regional pieces that scripts/generated/geoid.mjs makes. Each is fetched when it is first needed.

import { COLUMNS, DEGREES, FIRST_CHARACTER, PER_DEGREE, pieces, ROWS, SIDE } from 'build:geoid';
import { missingFile } from '../runtime/faults.js';
import type { Eventually } from './models.js';

/** Centimetres. */
const loaded: (Int16Array | undefined)[] = [];

function decode(text: string): Int16Array {
  const values = new Int16Array(SIDE * SIDE);
  for (let i = 0, alongRow = 0; i < values.length; i++) {
    const code = text.charCodeAt(i) - FIRST_CHARACTER;
    alongRow = (i % SIDE === 0 ? 0 : alongRow) + ((code >> 1) ^ -(code & 1));
    values[i] = alongRow + (i < SIDE ? 0 : values[i - SIDE]);
  }
  return values;
}

async function load(piece: number): Promise<void> {
  const { default: text } = await pieces[piece]().catch(missingFile);
  loaded[piece] ??= decode(text);
}

/** It answers at once where its pieces are there. */
export function egm96(lonLat: Float64Array): Eventually<Float64Array> {
  const heights = new Float64Array(lonLat.length / 2);
  const missing = new Set<number>();
  for (let i = 0; i < heights.length; i++) {
    const east = lonLat[2 * i] + 180;
    const north = lonLat[2 * i + 1] + 90;
    const column = Math.min(Math.floor(east / DEGREES), COLUMNS - 1);
    const row = Math.min(Math.floor(north / DEGREES), ROWS - 1);
    const values = loaded[row * COLUMNS + column];
    if (!values) {
      missing.add(row * COLUMNS + column);
      continue;
    }
    const x = (east - column * DEGREES) * PER_DEGREE;
    const y = (north - row * DEGREES) * PER_DEGREE;
    const left = Math.min(Math.floor(x), SIDE - 2);
    const below = Math.min(Math.floor(y), SIDE - 2);
    const at = below * SIDE + left;
    const lower = values[at] + (values[at + 1] - values[at]) * (x - left);
    const upper = values[at + SIDE] + (values[at + SIDE + 1] - values[at + SIDE]) * (x - left);
    heights[i] = (lower + (upper - lower) * (y - below)) / 100;
  }
  return missing.size === 0 ? heights : Promise.all(Array.from(missing, load)).then(() => egm96(lonLat));
}
