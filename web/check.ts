// The shapes of arguments. Their ranges are checked in C++.

import type { Containment, Level, Position, Vec3 } from './api/cells.js';
import type { QueryOptions } from './api/zones.js';
import { GridError, shown } from './error.js';
import { Containment as NativeContainment } from './generated/core.js';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkObject(value: unknown, name: string): asserts value is object {
  if (!isObject(value)) throw new GridError('invalid-option', `${name} must be an object, not ${shown(value)}.`);
}

/** Refuses an option that is not `known`: to ignore a misspelt one could turn a no-fly zone into free sky. */
export function checkOptions(options: unknown, known: readonly string[], name = 'The options'): void {
  checkObject(options, name);
  for (const key of Object.keys(options)) {
    if (known.includes(key) || Reflect.get(options, key) === undefined) continue;
    throw new GridError('invalid-option', `${name} cannot have ${shown(key)}. Those known are ${known.join(', ')}.`);
  }
}

/** For the fields of one kind of zone, given to another. `kind` is as in "a corridor". */
export function refuseFields(changes: object, foreign: readonly string[], kind: string): void {
  const field = foreign.find((name) => Reflect.get(changes, name) !== undefined);
  if (field) throw new GridError('invalid-option', `The zone is ${kind}, which has no ${field}.`);
}

export function checkCallback(callback: unknown, name: string): void {
  if (callback == null || typeof callback === 'function') return;
  throw new GridError('invalid-option', `${name} is ${shown(callback)}, and must be a function.`);
}

export function checkQuery(options: QueryOptions): void {
  checkObject(options, 'The options');
  checkCallback(options.filter, 'filter');
}

export function checkedLevel(level: Level): number {
  if (typeof level === 'number') return level;
  throw new GridError('invalid-level', `Level ${shown(level)} is not a number from 1 to 10.`);
}

export function checkPosition(position: Position): void {
  const { 0: lon, 1: lat, 2: height = 0 } = position ?? [];
  if (typeof lon !== 'number' || typeof lat !== 'number' || typeof height !== 'number') {
    throw new GridError('invalid-position', `${shown(position)} is not [lon, lat] or [lon, lat, height], in numbers.`);
  }
}

/** For positions that are packed in one array. */
export function checkCoordinates(coordinates: Float64Array, dimensions: 2 | 3): void {
  if (dimensions !== 2 && dimensions !== 3) {
    throw new GridError('invalid-option', `dimensions is ${shown(dimensions)}, and must be 2 or 3.`);
  }
  if (ArrayBuffer.isView(coordinates) && coordinates.length % dimensions === 0) return;
  const given = ArrayBuffer.isView(coordinates) ? `${coordinates.length} numbers` : shown(coordinates);
  const message = `coordinates is ${given}, and must be a Float64Array with ${dimensions} for each position.`;
  throw new GridError('invalid-position', message);
}

export function checkedVector(vector: Vec3, name: string, code: string): Vec3 {
  const { 0: x, 1: y, 2: z } = vector ?? [];
  if (typeof x === 'number' && typeof y === 'number' && typeof z === 'number') return [x, y, z];
  throw new GridError(code, `${name} is ${shown(vector)}, and must be [x, y, z], in numbers.`);
}

export function checkedCode(code: string): string {
  if (typeof code === 'string' && !code.includes('\0')) return code;
  throw new GridError('invalid-code', `${shown(code)} is not a code.`);
}

/** As the module takes a list of codes. */
export function joinCodes(codes: Iterable<string>): string {
  if (typeof codes !== 'object' || typeof codes?.[Symbol.iterator] !== 'function') {
    throw new GridError('invalid-code', `${shown(codes)} is not a list of codes.`);
  }
  const list = Array.from(codes, checkedCode);
  list.push('');
  return list.join('\0');
}

const decoder = /* @__PURE__ */ new TextDecoder();

/** From unshared bytes, with a line break after each code. */
export function splitCodes(bytes: Uint8Array): string[] {
  const codes = decoder.decode(bytes).split('\n');
  codes.pop();
  return codes;
}

const CONTAINMENTS = new Map<unknown, number>([
  [undefined, -1],
  ['overlap', NativeContainment.Overlap],
  ['center', NativeContainment.Center],
  ['inside', NativeContainment.Inside],
]);

/** As the module takes it. */
export function containmentOf(containment: Containment | undefined): number {
  const index = CONTAINMENTS.get(containment);
  if (index !== undefined) return index;
  const message = `containment is ${shown(containment)}, and must be 'overlap', 'center' or 'inside'.`;
  throw new GridError('invalid-option', message);
}
