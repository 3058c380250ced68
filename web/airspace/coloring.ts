import type { CellsInput } from '../api/zones.js';
import { type Rgba, toRgba } from '../color.js';
import { GridError, shown } from '../error.js';
import type { Pacer } from '../runtime/pacer.js';

/** After viridis: it only ever gets lighter, so it reads with any kind of colour blindness. */
const DEFAULT_RAMP = ['#440154', '#3b528b', '#21918c', '#5ec962', '#fde725'];

const COLORS_AT_A_TIME = 1024;

/** As `paintCells` in src/bindings/cells.cpp takes it. */
export interface Coloring {
  values: Float64Array;
  colors: ArrayLike<number>;
  domain?: readonly [number, number];
}

function invalid(message: string): GridError {
  return new GridError('invalid-option', message);
}

function checkLength(list: ArrayLike<unknown>, name: string, count: number): void {
  if (typeof list === 'object' && list.length === count) return;
  const given = typeof list === 'object' && list.length !== undefined ? `${list.length} long` : shown(list);
  throw invalid(`${name} must have one entry for each of the ${count} codes, and is ${given}.`);
}

function copyOf(values: ArrayLike<number>, count: number): Float64Array {
  checkLength(values, 'values', count);
  for (let i = 0; i < count; i++) {
    if (!Number.isFinite(values[i])) throw invalid(`Value ${i} is ${shown(values[i])}, and must be a finite number.`);
  }
  return new Float64Array(values);
}

function domainOf(values: Float64Array, domain: CellsInput['domain']): readonly [number, number] {
  if (domain == null) return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  if (domain.length === 2 && Number.isFinite(domain[0]) && Number.isFinite(domain[1])) return [domain[0], domain[1]];
  throw invalid(`domain is ${shown(domain)}, and must be two finite numbers.`);
}

async function parseAll(colors: readonly string[], pacer: Pacer): Promise<Float32Array> {
  const parsed = new Map<string, Rgba>();
  const rgba = new Float32Array(4 * colors.length);
  for (let i = 0; i < colors.length; i++) {
    if (!parsed.has(colors[i])) parsed.set(colors[i], toRgba(colors[i]));
    rgba.set(parsed.get(colors[i])!, 4 * i);
    if ((i + 1) % COLORS_AT_A_TIME === 0) await pacer.yieldIfDue();
  }
  return rgba;
}

/** None if the cells have neither colours nor values. */
export async function coloringOf(input: CellsInput, pacer: Pacer): Promise<Coloring | undefined> {
  const { codes, colors, domain } = input;
  const values = input.values == null ? new Float64Array() : copyOf(input.values, codes.length);
  if (colors != null) {
    checkLength(colors, 'colors', codes.length);
    return { values, colors: await parseAll(colors, pacer) };
  }
  if (input.values == null) return undefined;
  const ramp = input.ramp ?? DEFAULT_RAMP;
  if (!Array.isArray(ramp) || ramp.length === 0)
    throw invalid(`ramp is ${shown(ramp)}, and must be a list of colours.`);
  return { values, domain: domainOf(values, domain), colors: await parseAll(ramp, pacer) };
}
