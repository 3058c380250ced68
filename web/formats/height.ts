// One height as a file writes it: 120, "400 ft AGL", "真高120米", "FL95", "SFC".

import type { Reference } from '../api/ground.js';
import { GridError } from '../error.js';
import { described, folded, type Field } from './fields.js';
import { quantityOf, unitOf, type Quantity, type Unit } from './quantity.js';

/** The unit and the reference are there only if the value itself states them. */
export interface Height {
  amount: number;
  unit?: Unit;
  reference?: Reference;
}

const REFERENCE_WORDS: [Reference, RegExp][] = [
  ['ground', /^(ground|gnd|agl|a?sfc|surface|aboveground(level)?|真高|离地|地面)$/],
  ['msl', /^(a?msl|asl|std|(above)?(mean)?sealevel|海拔|海平面)$/],
  ['ellipsoid', /^(ellipsoid(al)?|hae|wgs84|椭球高?|大地高)$/],
];

export function referenceOf(word: unknown): Reference | undefined {
  return typeof word === 'string' ? REFERENCE_WORDS.find(([, words]) => words.test(folded(word)))?.[0] : undefined;
}

export function isUnlimited(value: unknown): boolean {
  return (
    value === Infinity ||
    (typeof value === 'string' && /^(unl|unltd|unlimited|infinity|无限制?|不限|无上限)$/.test(folded(value)))
  );
}

export function isSurface(value: unknown): boolean {
  return typeof value === 'string' && /^(sfc|surface|gnd|ground|地面|地表)$/.test(folded(value));
}

export function heightOf(field: Field): Height {
  const quantity = quantityOf(field, 'invalid-limit');
  const height = quantity && interpreted(quantity);
  if (height) return height;
  throw new GridError(
    'invalid-limit',
    `The value of ${described(field)} is not a height such as 120, "400 ft AGL", "FL95", "SFC" or "UNL". ` +
      'Correct it, or return the limit from a zone function.',
  );
}

/** Undefined if any word is not understood, since that word could change the height. */
function interpreted({ before, amount, after }: Quantity): Height | undefined {
  if (unitOf(before) === 'FL') return after === '' ? { amount, unit: 'FL' } : undefined;

  // Spaces are gone, so try each place where the unit could end: "msl" starts with "m", and so does "mamsl".
  for (let split = Math.min(after.length, 'kilometres'.length); split >= 0; split--) {
    const [unitWord, rest] = [after.slice(0, split), after.slice(split)];
    if (before && rest) break;
    const referenceWord = (before || rest).replace(/^\((.+)\)$/, '$1');
    const [unit, reference] = [unitOf(unitWord), referenceOf(referenceWord)];
    if ((unit || !unitWord) && (reference || !referenceWord)) return { amount, unit, reference };
  }
  return undefined;
}
