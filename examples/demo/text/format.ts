import type { Limit, Zone } from 'beidou-grid-wasm';
import { text } from './index.js';

export function number(value: number | bigint, decimals: 0 | 1 | 2 = 0): string {
  return value.toLocaleString(text().locale, { maximumFractionDigits: decimals });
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

export function nameOf({ id, name, group }: Zone): string {
  return name && group === 'sample' ? text().sampleName(name) : name || id;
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
