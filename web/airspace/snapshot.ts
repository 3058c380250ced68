// Copies of what a caller gives, who may go on to reuse its objects while an update reads them again.

import { isObject } from '../check.js';
import type { Work } from '../formats/work.js';
import { mapped } from '../runtime/steps.js';

const NESTED = ['lower', 'upper', 'active', 'positions', 'times', 'ramp', 'domain', 'route'];
/** That of `active[i].weekly[j].days`. */
const DEEPEST = 5;

/** `structuredClone` would refuse a framework's reactive objects. */
function copyOf(value: unknown, depth: number): unknown {
  if (depth === 0 || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, depth - 1));
  if (value instanceof Date) return new Date(value);
  if (value instanceof Float64Array || value instanceof Float32Array) return value.slice();
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item, depth - 1)]));
}

/** A zone's fields as they are now. A polygon is not copied: it is read only once. */
export function snapshotOf<T extends object>(given: T): T {
  const fields = { ...given } as Record<string, unknown>;
  for (const name of NESTED) if (name in fields) fields[name] = copyOf(fields[name], DEEPEST);
  if (isObject(fields.geometry) && fields.geometry.type === 'Point') fields.geometry = copyOf(fields.geometry, 2);
  return fields as T;
}

/** As `snapshotOf`, for a route that may be long. A short one is copied in the first step. */
export function* snapshotInSteps<T extends { positions?: unknown; times?: unknown }>(given: T): Work<T> {
  const long = (['positions', 'times'] as const).filter((name) => Array.isArray(given[name]));
  const copy = snapshotOf({ ...given, ...Object.fromEntries(long.map((name) => [name, []])) });
  for (const name of long) copy[name] = yield* mapped(given[name] as unknown[], (item) => copyOf(item, 2));
  return copy;
}

/** Of a longer list, the items are not copied: that would keep the main thread for too long. */
const LONGEST_COPIED = 2048;

/** An argument as it is now, for a call that has to wait before it can read it. */
export function heldFromChange<T>(given: T): T {
  if (!isObject(given) || Object.getPrototypeOf(given) !== Object.prototype) return given;
  const held = Object.entries(given).map(([name, value]) => {
    if (Array.isArray(value) && value.length > LONGEST_COPIED) return [name, value.slice()];
    return [name, name === 'properties' ? value : copyOf(value, DEEPEST)];
  });
  return Object.fromEntries(held) as T;
}
