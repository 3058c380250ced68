import type { ActiveWindow, WeeklyHours } from '../api/zones.js';
import { isObject } from '../check.js';
import { GridError, shown } from '../error.js';

const DAY = 86_400_000;
const WEEKDAYS = ['MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT', 'SUN'];
const A_MONDAY = '1970-01-05';
const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

function parse(text: string, name: string, given: string): number {
  const [, date, clock, zone] = ISO.exec(text.trim()) ?? [];
  if (date ? !zone : /^\d{4}-\d\d-\d\d$/.test(text.trim())) {
    const message = `${name} ${shown(given)} is ambiguous without a UTC offset. Give a time with Z, or such as +08:00.`;
    throw new GridError('invalid-time', message);
  }
  const offset = zone?.toUpperCase().replace(/^(.\d\d):?(\d\d)?$/, (_, h: string, m = '00') => `${h}:${m}`);
  const time = Date.parse(`${date}T${clock}${offset}`);
  // Some engines take 30 February for a day in March.
  if (Number.isNaN(time) || new Date(date).toISOString().slice(0, 10) !== date) {
    throw new GridError('invalid-time', `${name} ${shown(given)} is not a time in ISO 8601 with a UTC offset.`);
  }
  return time;
}

/** Since 1970. `name` is for the message. */
export function toMilliseconds(time: Date | string, name: string): number {
  if (typeof time === 'string') return parse(time, name, time);
  if (time instanceof Date && !Number.isNaN(time.getTime())) return time.getTime();
  throw new GridError('invalid-time', `${name} is ${shown(time)}, and must be a valid Date or a string.`);
}

function objectsIn<T>(list: readonly T[] | undefined, name: string): readonly T[] {
  if (list == null) return [];
  if (Array.isArray(list) && list.every(isObject)) return list as T[];
  throw new GridError('invalid-time', `${name} is ${shown(list)}, and must be a list of objects.`);
}

function weeklyPeriods({ days, start, end }: WeeklyHours): number[] {
  const from = parse(`${A_MONDAY}T${start}`, 'The weekly start', start);
  const length = (((parse(`${A_MONDAY}T${end}`, 'The weekly end', end) - from) % DAY) + DAY) % DAY || DAY;
  return (days?.length ? [days].flat() : WEEKDAYS).flatMap((name) => {
    const day = WEEKDAYS.indexOf(name);
    if (day < 0) throw new GridError('invalid-time', `${shown(name)} is not one of ${WEEKDAYS.join(', ')}.`);
    return [from + day * DAY, from + day * DAY + length];
  });
}

/** As `toSchedule` in src/bindings/airspace.cpp takes it. */
export function scheduleOf(active: readonly ActiveWindow[] | undefined): number[][] {
  return objectsIn(active, 'active').map(({ start, end, weekly }) => {
    const from = start == null ? -Infinity : toMilliseconds(start, 'The start');
    const to = end == null ? Infinity : toMilliseconds(end, 'The end');
    if (to < from) {
      const [first, second] = [from, to].map((time) => new Date(time).toISOString());
      throw new GridError('invalid-time', `A window that starts at ${first} ends before that, at ${second}.`);
    }
    return [from, to, ...objectsIn(weekly, 'weekly').flatMap(weeklyPeriods)];
  });
}
