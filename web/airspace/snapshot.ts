import { isObject } from '../check.js';

const NESTED = ['lower', 'upper', 'active', 'positions', 'times', 'ramp', 'domain', 'route'];
/** That of `active[i].weekly[j].days`. */
const DEEPEST = 5;

/** `structuredClone` would refuse a framework's reactive objects. */
function copyOf(value: unknown, depth: number): unknown {
  if (depth === 0 || typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return new Date(value);
  if (value instanceof Float64Array || value instanceof Float32Array) return value.slice();
  if (Array.isArray(value)) return value.map((item) => copyOf(item, depth - 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item, depth - 1)]));
}

/**
 * A zone's fields as they are now, since the caller may go on to reuse its objects, and an update reads them again.
 * A polygon is not copied: it is read only once.
 */
export function snapshotOf<T extends object>(given: T): T {
  const fields = { ...given } as Record<string, unknown>;
  for (const name of NESTED) if (name in fields) fields[name] = copyOf(fields[name], DEEPEST);
  if (isObject(fields.geometry) && fields.geometry.type === 'Point') fields.geometry = copyOf(fields.geometry, 2);
  return fields as T;
}
