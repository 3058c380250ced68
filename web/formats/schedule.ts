// The items of a schedule of ED-269 or ED-318.

import type { Weekday, WeeklyHours } from '../api/zones.js';
import { timeOfDay, WEEKDAYS } from '../airspace/time.js';
import { GridError, shown } from '../error.js';
import type { Spread, Sun } from './daylight.js';
import type { Doubt } from './doubt.js';
import { Fields, isObject, Meaning } from './fields.js';

const CODE = 'invalid-time';
const DAY = 1440;
const MEMBERS = ['days?', 'starttime', 'startevent', 'endtime', 'endevent'].map((name) => new Meaning(name));

/** Civil dawn, sunrise, sunset and civil dusk: the side of noon, and the sun's elevation in degrees. */
const EVENTS = new Map<unknown, [-1 | 1, number]>([
  ['BMCT', [-1, -6]],
  ['SR', [-1, -0.833]],
  ['SS', [1, -0.833]],
  ['EECT', [1, -6]],
]);

/** The zone that a schedule belongs to. */
export interface Place {
  doubt: Doubt;
  sun(): Sun;
}

/** One end of a daily span, in minutes after 00:00 UTC of the local date. */
interface Bound {
  spread: Spread;
  /** It tells only whether the span runs through the night. */
  usual: number;
  /** For a time on the clock: by how many days its own date is behind the local one. */
  daysBehind?: number;
}

/** Unless both ends are times on the clock, the hours are the longest that they get in the year, on the local day. */
export function weeklyHoursOf(item: unknown, place: Place): WeeklyHours[] {
  if (!isObject(item))
    throw new GridError(CODE, `The schedule item ${shown(item)} is not an object.`, {
      problem: 'bad-value',
      value: item,
    });
  const fields = new Fields(item);
  const [day, startTime, startEvent, endTime, endEvent] = MEMBERS.map((name) => fields.only(name, CODE)?.value);
  const days = daysOf(day);
  if (startTime !== undefined && endTime !== undefined && startEvent === undefined && endEvent === undefined) {
    for (const time of [startTime, endTime]) timeOfDay(time as string, 'The time of day');
    return [{ ...(days && { days }), start: startTime as string, end: endTime as string }];
  }
  if (place.doubt.takesSmaller()) {
    const cure = 'Return active from a zone function.';
    throw new GridError(CODE, `The hours of a keep-in zone need a startTime and an endTime on the clock. ${cure}`, {
      problem: 'missing',
      name: 'startTime',
    });
  }

  const sun = place.sun();
  const [start, end] = [boundOf(startTime, startEvent, -1, sun), boundOf(endTime, endEvent, 1, sun)];
  const until = end.spread[1] + (end.usual <= start.usual ? DAY : 0);
  // Where the day named could be either of two, it is both.
  const shifts = new Set([...sun.datesAhead.map((ahead) => -ahead), start.daysBehind ?? 0]);
  return [...shifts].flatMap((shift) => hoursBetween(start.spread[0] + shift * DAY, until + shift * DAY, days));
}

/** Undefined means every day. */
function daysOf(value: unknown): Weekday[] | undefined {
  const names = [value ?? []].flat().map((day: unknown) => (typeof day === 'string' ? day.toUpperCase() : day));
  const stranger = names.findIndex((name) => name !== 'ANY' && !WEEKDAYS.includes(name as Weekday));
  if (stranger >= 0) {
    throw new GridError(CODE, `The day ${shown(names[stranger])} is not ${WEEKDAYS.join(', ')} or ANY.`, {
      problem: 'bad-value',
      value: names[stranger],
    });
  }
  return names.length === 0 || names.includes('ANY') ? undefined : (names as Weekday[]);
}

function boundOf(time: unknown, event: unknown, side: -1 | 1, sun: Sun): Bound {
  if (event !== undefined) {
    const crossing = EVENTS.get(typeof event === 'string' && event.toUpperCase());
    if (!crossing)
      throw new GridError(CODE, `The daylight event ${shown(event)} is not BMCT, SR, SS or EECT.`, {
        problem: 'bad-value',
        value: event,
      });
    return { spread: sun.crossing(...crossing), usual: sun.noon + crossing[0] * (360 - 5 * crossing[1]) };
  }
  if (time === undefined) {
    // The day may be the local one, or that of UTC.
    const [local, utc] = [sun.midnight(side), side < 0 ? 0 : DAY];
    return { spread: [Math.min(local[0], utc), Math.max(local[1], utc)], usual: side * Infinity };
  }
  const minutes = timeOfDay(time as string, 'The time of day') / 60_000;
  const daysBehind = Math.round((minutes - sun.noon) / DAY);
  const local = minutes - daysBehind * DAY;
  return { spread: [local, local + 1], usual: local, daysBehind };
}

/** In spans of at most a day, which is all that weekly hours can say. */
function hoursBetween(from: number, until: number, days: Weekday[] | undefined): WeeklyHours[] {
  const clock = (minutes: number) => `${new Date(minutes * 60_000).toISOString().slice(11, 16)}Z`;
  const hours: WeeklyHours[] = [];
  for (let start = Math.floor(from); start < until; start += DAY) {
    const moved = days?.map((day) => WEEKDAYS[(WEEKDAYS.indexOf(day) + Math.floor(start / DAY) + 7) % 7]);
    const end = Math.min(Math.ceil(until), start + DAY);
    hours.push({ ...(moved && { days: moved }), start: clock(start), end: clock(end) });
  }
  return hours;
}
