// When a zone is active. Where a file leaves room for doubt, a keep-out zone is active for longer.

import type { ActiveWindow } from '../api/zones.js';
import { inclusiveEnd, toMilliseconds } from '../airspace/time.js';
import { GridError, shown } from '../error.js';
import { described, Fields, isBlank, isObject, Meaning, type Field } from './fields.js';
import { NAMES } from './names.js';
import { weeklyHoursOf, type Place } from './schedule.js';

const CODE = 'invalid-time';
/** As milliseconds this is in 1973, and as seconds in 5138. */
const LEAST_EPOCH_MILLISECONDS = 1e11;
const LEAST_EPOCH_SECONDS = 1e9;

const START = new Meaning('startdatetime');
const END = new Meaning('enddatetime');
const SCHEDULE = new Meaning('schedule|dailyperiod');

export function hasPeriods(properties: Fields): boolean {
  return properties.keys(NAMES.periods).length + properties.keys(NAMES.windows).length > 0;
}

/** From the periods of ED-269 and ED-318, or from `windows`, a list of [start, end]. Undefined means always. */
export function activeWindowsOf(properties: Fields, place: Place): ActiveWindow[] | undefined {
  if (isPermanent(properties)) return undefined;
  const windows = [
    ...listOf(properties.only(NAMES.periods, CODE)).map((period) => periodToWindow(period, place)),
    ...pairsOf(properties.only(NAMES.windows, CODE), place).map(([from, until]) => windowOf(from, until, place)),
  ];
  const isAlways = (window: ActiveWindow) => Object.keys(window).length === 0;
  return windows.length === 0 || windows.some(isAlways) ? undefined : windows;
}

function isPermanent(fields: Fields): boolean {
  return /^(yes|true|1)$/i.test(String(fields.first(NAMES.permanent)?.value));
}

/** Exports from tables hold a list as a string of JSON. */
function unpacked(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** Some writers drop the list around one item. */
function listOf(field: Field | undefined): unknown[] {
  if (!field) return [];
  const value = unpacked(field.value);
  if (Array.isArray(value)) return value;
  if (isObject(value)) return [value];
  throw new GridError(CODE, `The value of ${described(field)} is not a list of times.`, {
    problem: 'bad-value',
    ...field,
  });
}

/** A property of that name may hold anything, such as seasons. It then sets no bounds on a keep-out zone. */
function pairsOf(field: Field | undefined, { doubt }: Place): unknown[][] {
  if (!field) return [];
  const isInstant = (end: unknown) =>
    typeof end === 'number'
      ? end >= LEAST_EPOCH_SECONDS
      : isBlank(end) || end instanceof Date || (typeof end === 'string' && /^\s*\d{4}-\d\d-\d\d[T ]\d/i.test(end));
  const isPair = (pair: unknown): pair is unknown[] =>
    Array.isArray(pair) && pair.length === 2 && pair.every(isInstant);
  const value = unpacked(field.value);
  if (Array.isArray(value) && value.every(isPair)) return value;
  if (doubt.takesSmaller())
    throw new GridError(CODE, `The value of ${described(field)} is not a list of pairs [start, end].`, {
      problem: 'bad-value',
      ...field,
    });
  return [];
}

function periodToWindow(period: unknown, place: Place): ActiveWindow {
  if (!isObject(period))
    throw new GridError(CODE, `The period ${shown(period)} is not an object.`, { problem: 'bad-value', value: period });
  const fields = new Fields(period);
  if (isPermanent(fields)) return {};
  const window = windowOf(fields.only(START, CODE)?.value, fields.only(END, CODE)?.value, place);
  const weekly = listOf(fields.only(SCHEDULE, CODE)).flatMap((item) => weeklyHoursOf(item, place));
  return weekly.length > 0 ? { ...window, weekly } : window;
}

function windowOf(from: unknown, until: unknown, { doubt }: Place): ActiveWindow {
  const [first, last] = [instantOf(from, 'The start'), instantOf(until, 'The end')];
  const isEndOfDay = typeof until === 'string' && /[T ]23:59/i.test(until) && !doubt.takesSmaller();
  const [start, end] = [first, last && isEndOfDay ? inclusiveEnd(last, until) : last].map((time) =>
    time === undefined ? undefined : new Date(time).toISOString(),
  );
  if (last! < first!)
    throw new GridError(CODE, `A time window ends (${end}) before it starts (${start}).`, {
      problem: 'reversed',
      start,
      end,
    });
  return { ...(start && { start }), ...(end && { end }) };
}

/** Undefined for an open end. */
function instantOf(value: unknown, name: string): number | undefined {
  if (isBlank(value)) return undefined;
  if (typeof value !== 'number') return toMilliseconds(value as string, name);
  if (value >= LEAST_EPOCH_MILLISECONDS) return toMilliseconds(new Date(value), name);
  throw new GridError(CODE, `${name}, ${value}, is too small a number for milliseconds since 1970.`, {
    problem: 'bad-value',
    name,
    value,
  });
}
