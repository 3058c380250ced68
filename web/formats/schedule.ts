import type { Weekday, WeeklyHours } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import { Fields, isObject } from './fields.js';

const CODE = 'invalid-time';
const WEEK: readonly Weekday[] = ['MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT', 'SUN'];
const TIME_OF_DAY = /^((?:[01]\d|2[0-3]):[0-5]\d|24:00)(:[0-5]\d(?:\.\d+)?)?(Z|[+-][01]\d:?[0-5]\d)$/;

/** Civil dawn, sunrise, sunset and civil dusk. Their nominal times only tell whether a span runs through midnight. */
const EVENTS = new Map([
  ['BMCT', '05:30'],
  ['SR', '06:00'],
  ['SS', '18:00'],
  ['EECT', '18:30'],
]);

/** One end of a daily span. It has an `offset` only if it is a time on the clock. */
interface Bound {
  time: string;
  offset?: string;
}

/**
 * One item of a schedule of ED-269 or ED-318. Unless both ends are times on the clock, it takes its days whole, and
 * the days after them too if it runs through the night.
 */
export function weeklyHoursOf(item: unknown): WeeklyHours {
  if (!isObject(item)) throw new GridError(CODE, `The schedule item ${shown(item)} is not an object.`);
  const fields = new Fields(item);
  const get = (pattern: RegExp) => fields.only(pattern, CODE)?.value;
  const days = daysOf(get(/^days?$/));
  const start = boundOf(get(/^starttime$/), get(/^startevent$/));
  const end = boundOf(get(/^endtime$/), get(/^endevent$/));

  if (start?.offset && end?.offset) {
    if (start.time.startsWith('24'))
      throw new GridError(CODE, 'A schedule starts at 24:00. Write 00:00 of the next day.');
    return { ...(days && { days }), start: start.time + start.offset, end: end.time.replace(/^24/, '00') + end.offset };
  }
  const midnight = `00:00${start?.offset ?? end?.offset ?? 'Z'}`;
  const isOvernight = start && end && end.time <= start.time;
  return { ...(days && { days: isOvernight ? withNextDays(days) : days }), start: midnight, end: midnight };
}

/** Undefined means every day. */
function daysOf(value: unknown): Weekday[] | undefined {
  const names = [value ?? []].flat().map((day: unknown) => (typeof day === 'string' ? day.toUpperCase() : day));
  const stranger = names.findIndex((name) => name !== 'ANY' && !WEEK.includes(name as Weekday));
  if (stranger >= 0) throw new GridError(CODE, `The day ${shown(names[stranger])} is not ${WEEK.join(', ')} or ANY.`);
  return names.length === 0 || names.includes('ANY') ? undefined : (names as Weekday[]);
}

function withNextDays(days: Weekday[]): Weekday[] {
  return WEEK.filter((day, index) => days.includes(day) || days.includes(WEEK.at(index - 1)!));
}

function boundOf(time: unknown, event: unknown): Bound | undefined {
  if (event !== undefined) {
    const nominal = typeof event === 'string' && EVENTS.get(event.toUpperCase());
    if (nominal) return { time: nominal };
    throw new GridError(CODE, `The daylight event ${shown(event)} is not BMCT, SR, SS or EECT.`);
  }
  if (time === undefined) return undefined;
  const match = typeof time === 'string' && TIME_OF_DAY.exec(time);
  if (!match) throw new GridError(CODE, `${shown(time)} is not a time of day with its UTC offset, such as "17:00Z".`);
  const [, hourAndMinute, seconds = '', offset] = match;
  return { time: hourAndMinute + seconds.replace(/\.0+$/, ''), offset: offset.replace(/(\d\d)(\d\d)/, '$1:$2') };
}
