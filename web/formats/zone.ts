import type { LoadOptions } from '../api/files.js';
import type { ZoneInput } from '../api/zones.js';
import { GridError, messageOf, shown } from '../error.js';
import { Fields, isObject, type JsonObject } from './fields.js';
import { footprintOf } from './footprint.js';
import { colorOf, nameOf } from './labels.js';
import { Limits } from './limits.js';
import { activeWindowsOf } from './periods.js';
import type { Source } from './source.js';

/** What the zone function returns is taken first, and the file is read only for the rest. */
export function zoneOf(source: Source, options: LoadOptions): ZoneInput {
  const properties = { ...source.properties };
  const overrides = overridesOf(options.zone, properties, source.index);
  const fields = new Fields(source.properties);
  const limits = new Limits(source, overrides, options.reference);

  return {
    // The footprint goes first, so that nobody is asked for the limits of a line.
    ...footprintOf(source, fields, overrides, options.datum),
    lower: limits.read('lower'),
    upper: limits.read('upper'),
    properties: overrides.properties ?? properties,
    ...withoutUndefined({
      id: overrides.id ?? undefined,
      name: overrides.name ?? nameOf(fields),
      color: overrides.color ?? colorOf(fields),
      active: overrides.active ?? activeWindowsOf(fields),
    }),
  };
}

function overridesOf(zone: LoadOptions['zone'], properties: JsonObject, index: number): Partial<ZoneInput> {
  let result: unknown;
  try {
    result = zone?.(properties, index) ?? {};
  } catch (cause) {
    throw new GridError('invalid-option', `The zone function threw: ${messageOf(cause)}`, { cause });
  }
  if (isObject(result) && !(result instanceof Promise)) return result;
  const found = result instanceof Promise ? 'a promise' : shown(result);
  throw new GridError('invalid-option', `The zone function returned ${found}, not an object such as { lower, upper }.`);
}

function withoutUndefined<T extends object>(object: T): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as Partial<T>;
}
