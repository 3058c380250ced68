import { GridError } from '../error.js';
import { described, folded, type Field } from './fields.js';

const PLAIN = /^\d{1,9}(\.\d\d?)?$/;
const LONGEST = 100;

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
  if (PLAIN.test(value)) return { before: '', amount: Number(value), after: '' };
  if (value.length > LONGEST) return undefined;

  const text = value.normalize('NFKC').replace('−', '-').trim();
  const match = /^([\p{L} ]*)([+-]?\d(?:[\d., ]*\d)?(?:e[+-]?\d+)?)(.*)$/iu.exec(text);
  if (!match) return undefined;
  const [, before, digits, after] = match;

  // No limit or radius reaches 100,000 in practice, so "120.000" is a decimal number. "1.500" could be either.
  if (/^[+-]?([1-9]\d{0,2},|[1-9]\d?\.)\d{3}$/.test(digits)) {
    const [thousands, decimal] = [digits.replace(/[.,]/, ''), Number(digits.replace(',', '.'))];
    const cure = 'Write it as a plain number, or return it from a zone function.';
    throw new GridError(code, `The value of ${described(field)} could be ${thousands} or ${decimal}. ${cure}`, {
      problem: 'ambiguous',
      ...field,
      readings: [Number(thousands), decimal],
    });
  }
  const amount = numberOf(digits);
  // Folding would drop the signs of a range or a list, as in "120-".
  return Number.isFinite(amount) && !/^\s*[-/*]/.test(after)
    ? { before: folded(before), amount, after: folded(after) }
    : undefined;
}

function numberOf(digits: string): number {
  const grouped = /^[+-]?[1-9]\d{0,2}(?:( \d{3})+([.,]\d+)?|(,\d{3})+\.\d+|(\.\d{3})+,\d+)$/.test(digits);
  const ungrouped = grouped ? digits.replaceAll(/[., ]/.exec(digits)![0], '') : digits;
  return Number(ungrouped.replace(',', '.'));
}
