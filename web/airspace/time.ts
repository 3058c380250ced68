import type { ActiveWindow, Weekday, WeeklyHours } from '../api/zones.js';
import { checkOptions, isObject } from '../check.js';
import { GridError, shown } from '../error.js';

const MINUTE = 60_000;
const DAY = 86_400_000;
export const WEEKDAYS: readonly Weekday[] = ['MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT', 'SUN'];
/** 5 January 1970. */
const A_MONDAY = 4 * DAY;
const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

function parse(text: string, name: string, given: string): number {
  const [, date, clock, zone] = ISO.exec(text.trim()) ?? [];
  if (date ? !zone : /^\d{4}-\d\d-\d\d$/.test(text.trim())) {
    const message = `${name} ${shown(given)} is ambiguous without a UTC offset. Give a time with Z, or such as +08:00.`;
    throw new GridError('invalid-time', message, { problem: 'no-offset', value: given });
  }
  const offset = zone?.toUpperCase().replace(/^(.\d\d):?(\d\d)?$/, (_, h: string, m = '00') => `${h}:${m}`);
  const time = Date.parse(`${date}T${clock}${offset}`);
  // Some engines take 30 February for a day in March.
  if (Number.isNaN(time) || new Date(date).toISOString().slice(0, 10) !== date) {
    throw new GridError('invalid-time', `${name} ${shown(given)} is not a time in ISO 8601 with a UTC offset.`, {
      problem: 'bad-value',
      value: given,
    });
  }
  return time;
}

/** Since 1970. `name` is for the message. */
export function toMilliseconds(time: Date | string, name: string): number {
  if (typeof time === 'string') return parse(time, name, time);
  if (time instanceof Date && !Number.isNaN(time.getTime())) return time.getTime();
  throw new GridError('invalid-time', `${name} is ${shown(time)}, and must be a valid Date or a string.`, {
    problem: 'bad-value',
    value: time,
  });
}

/** Milliseconds after 00:00 UTC of the same date, so below 0 for a morning in the east. */
export function timeOfDay(time: string, name: string): number {
  return parse(`1970-01-01T${String(time).trim()}`, name, time);
}

/** Hours that end at 23:59 or 23:59:59 are meant to run to midnight, and likewise for any other hour. */
export function inclusiveEnd(time: number, text: string): number {
  const isLastMinute = /(^|[T ])\d\d:59(:00|:59)?(?![:\d])/i.test(text);
  return isLastMinute ? (Math.floor(time / MINUTE) + 1) * MINUTE : time;
}

function objectsIn<T>(list: readonly T[] | undefined, name: string, known: string[]): readonly T[] {
  if (list == null) return [];
  if (Array.isArray(list) && list.every(isObject)) {
    for (const item of list) checkOptions(item, known, `An item of ${name}`);
    return list as T[];
  }
  throw new GridError('invalid-time', `${name} is ${shown(list)}, and must be a list of objects.`, {
    problem: 'bad-value',
    value: list,
  });
}

function weeklyPeriods({ days, start, end }: WeeklyHours, isKeepIn: boolean): number[] {
  const [first, last] = [timeOfDay(start, 'The weekly start'), timeOfDay(end, 'The weekly end')];
  const from = A_MONDAY + first;
  const stated = (((last - first) % DAY) + DAY) % DAY || DAY;
  const length = isKeepIn ? stated : Math.min(stated + inclusiveEnd(last, end) - last, DAY);
  return (days?.length ? [days].flat() : WEEKDAYS).flatMap((name) => {
    const day = WEEKDAYS.indexOf(name);
    if (day < 0)
      throw new GridError('invalid-time', `${shown(name)} is not one of ${WEEKDAYS.join(', ')}.`, {
        problem: 'bad-value',
        value: name,
      });
    return [from + day * DAY, from + day * DAY + length];
  });
}

/** As `toSchedule` in src/bindings/airspace.cpp takes it. */
export function scheduleOf(active: readonly ActiveWindow[] | undefined, role?: 'keep-out' | 'keep-in'): number[][] {
  return objectsIn(active, 'active', ['start', 'end', 'weekly']).map(({ start, end, weekly }) => {
    const from = start == null ? -Infinity : toMilliseconds(start, 'The start');
    const to = end == null ? Infinity : toMilliseconds(end, 'The end');
    if (to < from) {
      const [first, second] = [from, to].map((time) => new Date(time).toISOString());
      throw new GridError('invalid-time', `A window that starts at ${first} ends before that, at ${second}.`, {
        problem: 'reversed',
        start: first,
        end: second,
      });
    }
    return [
      from,
      to,
      ...objectsIn(weekly, 'weekly', ['days', 'start', 'end']).flatMap((hours) =>
        weeklyPeriods(hours, role === 'keep-in'),
      ),
    ];
  });
}
