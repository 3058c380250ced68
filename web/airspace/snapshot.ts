// Copies of what a caller gives, who may go on to reuse its objects while an update reads them again.

import { isObject } from '../check.js';
import type { Work } from '../formats/work.js';
import { mapped } from '../runtime/steps.js';

const NESTED = ['lower', 'upper', 'active', 'positions', 'times', 'ramp', 'domain', 'route'];
/** That of `active[i].weekly[j].days`. */
const DEEPEST = 5;

/** To copy more at once would keep the main thread for too long: item by item, and as a plain list. */
const [MOST_ITEMS, MOST_ENTRIES] = [2048, 1 << 20];
const ROUTE_LISTS = ['positions', 'times'] as const;

const isLong = (list: unknown): list is unknown[] => Array.isArray(list) && list.length > MOST_ITEMS;

/** `structuredClone` would refuse a framework's reactive objects. */
function copyOf(value: unknown, depth: number): unknown {
  if (depth === 0 || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, depth - 1));
  if (value instanceof Date) return new Date(value);
  if (value instanceof Float64Array || value instanceof Float32Array) return value.slice();
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, fieldOf(name, item, depth - 1)]));
}

function fieldOf(name: string, value: unknown, depth: number): unknown {
  return isLong(value) && ROUTE_LISTS.some((each) => each === name) ? value : copyOf(value, depth);
}

/** A zone's fields as they are now. A polygon is not copied: it is read only once. Nor is a long route. */
export function snapshotOf<T extends object>(given: T): T {
  const fields = { ...given } as Record<string, unknown>;
  for (const name of NESTED) if (name in fields) fields[name] = fieldOf(name, fields[name], DEEPEST);
  if (isObject(fields.geometry) && fields.geometry.type === 'Point') fields.geometry = copyOf(fields.geometry, 2);
  return fields as T;
}

/** As `snapshotOf`, and a long route too. A short one takes one step. */
export function* snapshotInSteps<T extends { positions?: unknown; times?: unknown }>(given: T): Work<T> {
  const copy = snapshotOf(given);
  for (const name of ROUTE_LISTS) {
    const list: unknown = copy[name];
    if (isLong(list)) copy[name] = yield* mapped(list, (item) => copyOf(item, 2));
  }
  return copy;
}

/** An argument as it is now, for a call that has to wait before it can read it. */
export function heldFromChange<T>(given: T): T {
  if (!isObject(given) || Object.getPrototypeOf(given) !== Object.prototype) return given;
  const held = Object.entries(given).map(([name, value]) => {
    const { length = 0 } = (value ?? {}) as { length?: number };
    if (name === 'properties' || length > MOST_ENTRIES) return [name, value];
    return [name, isLong(value) ? value.slice() : copyOf(value, DEEPEST)];
  });
  return Object.fromEntries(held) as T;
}
