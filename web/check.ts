// The shapes of arguments. Their ranges are checked in C++.

import type { Containment, Level, Position, Vec3 } from './api/cells.js';
import type { QueryOptions } from './api/zones.js';
import { badValue, GridError, shown } from './error.js';
import { Containment as NativeContainment } from './generated/core.js';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkObject(value: unknown, name: string): asserts value is object {
  if (isObject(value)) return;
  throw new GridError('invalid-option', `${name} must be an object, not ${shown(value)}.`, {
    problem: 'bad-value',
    value,
  });
}

/** Refuses an option that is not `known`: to ignore a misspelt one could turn a no-fly zone into free sky. */
export function checkOptions(options: unknown, known: readonly string[], name = 'The options'): void {
  checkObject(options, name);
  for (const key of Object.keys(options)) {
    if (known.includes(key) || Reflect.get(options, key) === undefined) continue;
    const message = `${name} cannot have ${shown(key)}. Those known are ${known.join(', ')}.`;
    throw new GridError('invalid-option', message, { problem: 'unknown-name', name: key, names: [...known] });
  }
}

/** For the fields of one kind of zone, given to another. `kind` is as in "a corridor". */
export function refuseFields(changes: object, foreign: readonly string[], kind: string): void {
  const name = foreign.find((each) => Reflect.get(changes, each) !== undefined);
  if (!name) return;
  throw new GridError('invalid-option', `The zone is ${kind}, which has no ${name}.`, {
    problem: 'unknown-name',
    name,
  });
}

export function checkCallback(callback: unknown, name: string): void {
  if (callback == null || typeof callback === 'function') return;
  throw badValue(name, callback, 'a function');
}

export function checkQuery(options: QueryOptions): void {
  checkObject(options, 'The options');
  checkCallback(options.filter, 'filter');
}

export function checkedLevel(level: Level): number {
  if (typeof level === 'number') return level;
  throw new GridError('invalid-level', `Level ${shown(level)} is not a number from 1 to 10.`, { value: level });
}

export function checkPosition(position: Position): void {
  const { 0: lon, 1: lat, 2: height = 0 } = position ?? [];
  if (typeof lon !== 'number' || typeof lat !== 'number' || typeof height !== 'number') {
    const message = `${shown(position)} is not [lon, lat] or [lon, lat, height], in numbers.`;
    throw new GridError('invalid-position', message, { problem: 'bad-value', value: position });
  }
}

/** For positions that are packed in one array. */
export function checkCoordinates(coordinates: Float64Array, dimensions: 2 | 3): void {
  if (dimensions !== 2 && dimensions !== 3) throw badValue('dimensions', dimensions, '2 or 3');
  const hasNumbers =
    ArrayBuffer.isView(coordinates) && (coordinates.length === 0 || typeof coordinates[0] === 'number');
  if (hasNumbers && coordinates.length % dimensions === 0) return;
  const given = hasNumbers ? `${coordinates.length} numbers` : shown(coordinates);
  const message = `coordinates is ${given}, and must be a Float64Array with ${dimensions} for each position.`;
  throw new GridError('invalid-position', message, { problem: 'bad-value', name: 'coordinates', value: coordinates });
}

export function checkedVector(vector: Vec3, name: string, code: string): Vec3 {
  const { 0: x, 1: y, 2: z } = vector ?? [];
  if (typeof x === 'number' && typeof y === 'number' && typeof z === 'number') return [x, y, z];
  throw badValue(name, vector, '[x, y, z], in numbers', code);
}

/** `index` is its place in a list. */
export function notACode(value: unknown, index?: number): GridError {
  const message = `${shown(value)} is not a code.`;
  if (index === undefined) return new GridError('invalid-code', message, { value });
  return new GridError('invalid-code', `Code ${index}: ${message}`, { index, value });
}

export function checkCodeList(codes: Iterable<string>): void {
  if (typeof codes === 'object' && typeof codes?.[Symbol.iterator] === 'function') return;
  throw new GridError('invalid-code', `${shown(codes)} is not a list of codes.`, { value: codes });
}

export function checkedCode(code: string): string {
  if (typeof code === 'string' && !code.includes('\0')) return code;
  throw notACode(code);
}

/** As the module takes a list of codes. */
export function joinCodes(codes: Iterable<string>): string {
  checkCodeList(codes);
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
  throw badValue('containment', containment, "'overlap', 'center' or 'inside'");
}
