import { GridError } from '../error.js';
import { described, folded, type Field } from './fields.js';

export type Unit = 'm' | 'ft' | 'km' | 'NM' | 'FL';

/** A flight level is 100 ft of the standard atmosphere. */
const MICROMETRES: Record<Unit, number> = { m: 1e6, ft: 304_800, km: 1e9, NM: 1852e6, FL: 30_480_000 };

const UNIT_WORDS: [Unit, RegExp][] = [
  ['m', /^(m|met(er|re)s?|米)$/],
  ['ft', /^(ft|f(ee|oo)t|'|′|英尺)$/],
  ['km', /^(km|kilomet(er|re)s?|千米|公里)$/],
  ['NM', /^(nm|nmi|海里)$/],
  ['FL', /^fl$/],
];

export function unitOf(word: unknown): Unit | undefined {
  return typeof word === 'string' ? UNIT_WORDS.find(([, words]) => words.test(folded(word)))?.[0] : undefined;
}

/** Whole factors keep round results round: 250 ft is 76.2 m to the last digit. */
export function toMetres(amount: number, unit: Unit): number {
  return unit === 'm' ? amount : (amount * MICROMETRES[unit]) / 1e6;
}

/** A number, and the folded words on either side of it. */
export interface Quantity {
  before: string;
  amount: number;
  after: string;
}

/** Undefined unless the field holds exactly one finite number. Throws an error with `code` if that reads two ways. */
export function quantityOf(field: Field, code: string): Quantity | undefined {
  const { value } = field;
  if (typeof value === 'number') return Number.isFinite(value) ? { before: '', amount: value, after: '' } : undefined;
  if (typeof value !== 'string') return undefined;

  const text = value.normalize('NFKC').replace('−', '-').trim();
  const match = /^([\p{L} ]*)([+-]?\d(?:[\d., ]*\d)?(?:e[+-]?\d+)?)(.*)$/iu.exec(text);
  if (!match) return undefined;
  const [, before, digits, after] = match;

  // No limit or radius reaches 100,000 in practice, so "120.000" is a decimal number. "1.500" could be either.
  if (/^[+-]?([1-9]\d{0,2},|[1-9]\d?\.)\d{3}$/.test(digits)) {
    const [thousands, decimal] = [digits.replace(/[.,]/, ''), Number(digits.replace(',', '.'))];
    const cure = 'Write it as a plain number, or return it from a zone function.';
    throw new GridError(code, `The value of ${described(field)} could be ${thousands} or ${decimal}. ${cure}`);
  }
  const amount = numberOf(digits);
  return Number.isFinite(amount) ? { before: folded(before), amount, after: folded(after) } : undefined;
}

function numberOf(digits: string): number {
  const grouped = /^[+-]?[1-9]\d{0,2}(?:( \d{3})+([.,]\d+)?|(,\d{3})+\.\d+|(\.\d{3})+,\d+)$/.test(digits);
  const ungrouped = grouped ? digits.replaceAll(/[., ]/.exec(digits)![0], '') : digits;
  return Number(ungrouped.replace(',', '.'));
}
