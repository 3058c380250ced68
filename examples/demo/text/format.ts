import type { ActiveWindow, Limit, WeeklyHours, Zone } from 'beidou-grid-wasm';
import type { CityZone } from '../city/zones.js';
import { text } from './index.js';

export function number(value: number | bigint, decimals: 0 | 1 | 2 = 0): string {
  return value.toLocaleString(text().locale, { maximumFractionDigits: decimals });
}

/** Nothing while it is being counted, and Infinity if it is more than a number can count. */
export function cellCount(cells: number | undefined): string {
  return cells === undefined ? '…' : cells === Infinity ? text().tooMany : number(cells);
}

/** To three figures, in the unit that suits it. */
export function length(metres: number): string {
  const [value, unit] =
    metres >= 1000 ? [metres / 1000, 'km'] : metres >= 1 || metres === 0 ? [metres, 'm'] : [metres * 100, 'cm'];
  return `${value.toLocaleString(text().locale, { maximumSignificantDigits: 3 })} ${unit}`;
}

/** In the visitor's time zone. */
export function clock(time: Date, withZone = false): string {
  const timeZoneName = withZone ? 'shortOffset' : undefined;
  return time.toLocaleTimeString(text().locale, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23', timeZoneName });
}

export function nameOf({ id, name, group, properties }: Zone): string {
  if (group === 'buildings') return text().building(id);
  if (!group && properties?.madeUp) return text().cityZones[id as CityZone];
  return name && group === 'sample' ? text().sampleName(name) : name || id;
}

const MOST_WINDOWS = 3;

/** Dates are in the visitor's time zone, and weekly hours in their own. */
export function hoursOf({ active = [] }: Zone): string {
  const { locale, weekdays, daily, always } = text();
  const date = (time?: Date | string) =>
    time ? new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' }) : '…';
  const hours = ({ days, start, end }: WeeklyHours) => {
    const [from, to] = [start, end].map((time) => `UTC${/[+-][\d:]+$/.exec(time)?.[0] ?? ''}`);
    const when = `${start.slice(0, 5)}${from === to ? '' : ` ${from}`}–${end.slice(0, 5)} ${to}`;
    return `${days?.length ? days.map((day) => weekdays[day]).join(' ') : daily} ${when}`;
  };
  const window = ({ start, end, weekly = [] }: ActiveWindow) =>
    [...(start || end ? [`${date(start)} – ${date(end)}`] : []), ...weekly.map(hours)].join(', ') || always;
  return [...active.slice(0, MOST_WINDOWS).map(window), ...(active.length > MOST_WINDOWS ? ['…'] : [])].join('; ');
}

export function limitsOf({ lower, upper, reference, bounds }: Zone): string {
  const { above, to, unlimited } = text();
  const opened = (limit: Limit | undefined, bound: number) =>
    typeof limit === 'number'
      ? { height: limit, reference: reference ?? 'ellipsoid' }
      : (limit ?? { height: bound, reference: 'ellipsoid' as const });
  const [from, until] = [opened(lower, bounds.bottom), opened(upper, bounds.top)];
  const said = ({ height, reference }: typeof from) =>
    height === Infinity ? unlimited : above[reference](`${number(height)} m`);
  return from.reference === until.reference && until.height !== Infinity
    ? above[from.reference](`${number(from.height)}–${number(until.height)} m`)
    : `${said(from)} ${to} ${said(until)}`;
}
