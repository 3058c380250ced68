// When a zone is active. Where a file leaves room for doubt, it is active for longer.

import type { ActiveWindow } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import { described, Fields, isBlank, isObject, type Field } from './fields.js';
import { NAMES } from './names.js';
import { weeklyHoursOf } from './schedule.js';

const CODE = 'invalid-time';
const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?:Z|([+-]\d\d):?(\d\d)?)$/;
/** As milliseconds this is in 1973, and as seconds in 5138. */
const LEAST_EPOCH_MILLISECONDS = 1e11;

/** From the periods of ED-269 and ED-318, or from `windows`, a list of [start, end]. Undefined means always. */
export function activeWindowsOf(properties: Fields): ActiveWindow[] | undefined {
  if (isPermanent(properties)) return undefined;
  const windows = [
    ...listOf(properties.only(NAMES.periods, CODE)).map(periodToWindow),
    ...listOf(properties.only(NAMES.windows, CODE)).map(pairToWindow),
  ];
  const isAlways = (window: ActiveWindow) => Object.keys(window).length === 0;
  return windows.length === 0 || windows.some(isAlways) ? undefined : windows;
}

function isPermanent(fields: Fields): boolean {
  return /^(yes|true|1)$/i.test(String(fields.first(NAMES.permanent)?.value));
}

/** Exports from tables hold a list as a string of JSON, and some writers drop the list around one item. */
function listOf(field: Field | undefined): unknown[] {
  if (!field) return [];
  let { value } = field;
  try {
    if (typeof value === 'string') value = JSON.parse(value);
  } catch {
    // It stays a string, and is refused below.
  }
  if (Array.isArray(value)) return value;
  if (isObject(value)) return [value];
  throw new GridError(CODE, `The value of ${described(field)} is not a list of times.`);
}

function periodToWindow(period: unknown): ActiveWindow {
  if (!isObject(period)) throw new GridError(CODE, `The period ${shown(period)} is not an object.`);
  const fields = new Fields(period);
  if (isPermanent(fields)) return {};
  const window = windowOf(fields.only(/^startdatetime$/, CODE)?.value, fields.only(/^enddatetime$/, CODE)?.value);
  const weekly = listOf(fields.only(/^(schedule|dailyperiod)$/, CODE)).map(weeklyHoursOf);
  return weekly.length > 0 ? { ...window, weekly } : window;
}

function pairToWindow(pair: unknown): ActiveWindow {
  if (Array.isArray(pair) && pair.length === 2) return windowOf(pair[0], pair[1]);
  throw new GridError(CODE, `The time window ${shown(pair)} is not a pair [start, end].`);
}

function windowOf(from: unknown, until: unknown): ActiveWindow {
  const [start, end] = [instantOf(from), instantOf(until)];
  if (start && end && Date.parse(end) < Date.parse(start)) {
    throw new GridError(CODE, `A time window ends (${end}) before it starts (${start}).`);
  }
  return { ...(start && { start }), ...(end && { end }) };
}

/** In the form of `Date.toISOString`, or undefined for an open end. */
function instantOf(value: unknown): string | undefined {
  if (isBlank(value)) return undefined;
  const date = new Date(millisecondsOf(value));
  if (!Number.isNaN(date.getTime())) return date.toISOString();
  const expected = 'a date and time with its UTC offset, such as "2027-03-01T08:00+08:00", nor milliseconds since 1970';
  throw new GridError(CODE, `The time ${shown(value)} is neither ${expected}.`);
}

/** NaN for what does not name one instant. */
function millisecondsOf(value: unknown): number {
  if (value instanceof Date) return value.getTime();
  if (typeof value === 'number') return value >= LEAST_EPOCH_MILLISECONDS ? value : NaN;
  const match = typeof value === 'string' && DATE_TIME.exec(value.trim());
  if (!match) return NaN;
  const [, day, time, offsetHours = '+00', offsetMinutes = '00'] = match;
  // V8 would take 30 February for a day in March.
  const isOnCalendar = new Date(day).getUTCDate() === Number(day.slice(8));
  return isOnCalendar ? Date.parse(`${day}T${time}${offsetHours}:${offsetMinutes}`) : NaN;
}
