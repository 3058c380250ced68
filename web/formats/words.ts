// The words for units and references, as patterns over folded text.

import type { Reference } from '../api/ground.js';
import { folded } from './fields.js';
import { memoized } from './memo.js';

export type Unit = 'm' | 'ft' | 'km' | 'NM' | 'FL';

/** `'pressure'` is the level of 1013.25 hPa, from which flight levels count. */
export type Surface = Reference | 'pressure';

const UNITS: Record<Unit, string> = {
  m: 'm|met(?:er|re)s?|米',
  ft: "ft?|f(?:ee|oo)t|'|′|’|英尺",
  km: 'km|kilomet(?:er|re)s?|千米|公里',
  NM: 'nmi?|nauticalmiles?|海里',
  FL: 'fl|flightlevels?',
};

const SURFACES: Record<Surface, string> = {
  ground: 'ground|gnd|agl|a?sfc|surface|hei|aboveground(?:level)?|真高|离地(?:高度)?|地面',
  msl: 'a?msl|asl|alt|qnh|(?:above)?(?:mean)?sealevel|egm96|海拔(?:高度)?|海高|海平面',
  ellipsoid: 'ellipsoid(?:al)?|hae|w(?:gs)?84|椭球高?|大地高',
  pressure: 'std|qne|标准气压高度',
};

const [UNIT, SURFACE] = [UNITS, SURFACES].map((table) => Object.values(table).join('|'));

/** A unit, a reference, or both in either order. */
export const QUALIFIERS = `(?:in|单位)?(?:(${UNIT})(${SURFACE})?|(${SURFACE})(${UNIT})?)`;
const ONLY_QUALIFIERS = new RegExp(`^${QUALIFIERS}$`);

export interface Qualifiers {
  unit?: Unit;
  surface?: Surface;
}

function keyOf<T extends string>(table: Record<T, string>, word: string | undefined): T | undefined {
  if (word === undefined) return undefined;
  return (Object.keys(table) as T[]).find((key) => new RegExp(`^(?:${table[key]})$`).test(word));
}

const qualifiersIn = /* @__PURE__ */ memoized((text): Qualifiers | undefined => {
  const match = ONLY_QUALIFIERS.exec(folded(text));
  if (!match) return undefined;
  return { unit: keyOf(UNITS, match[1] ?? match[4]), surface: keyOf(SURFACES, match[2] ?? match[3]) };
});

/** Of words such as "ft AMSL". Undefined if any is not understood, since that one could change the height. */
export function qualifiersOf(words: unknown): Qualifiers | undefined {
  return typeof words === 'string' ? qualifiersIn(words) : undefined;
}

/** A flight level is 100 ft of the standard atmosphere. */
const MICROMETRES: Record<Unit, number> = { m: 1e6, ft: 304_800, km: 1e9, NM: 1852e6, FL: 30_480_000 };

/** Whole factors keep round results round: 250 ft is 76.2 m to the last digit. */
export function toMetres(amount: number, unit: Unit): number {
  return unit === 'm' ? amount : (amount * MICROMETRES[unit]) / 1e6;
}
