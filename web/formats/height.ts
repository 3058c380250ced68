// One height as a file writes it: 120, "400 ft AGL", "真高120米", "FL95", "SFC", { value, unit, reference }.

import { GridError } from '../error.js';
import { described, Fields, folded, isObject, Meaning, type Field, type JsonObject } from './fields.js';
import { memoized } from './memo.js';
import { NAMES } from './names.js';
import { quantityOf } from './quantity.js';
import { qualifiersOf, type Qualifiers } from './words.js';

export const CODE = 'invalid-limit';
export const CURE = 'Correct the file, or return the limit from a zone function.';

/** The unit and the surface are there only where something has stated them. */
export interface Height extends Qualifiers {
  amount: number;
  /** It is a word, such as "SFC" or "UNL", which nothing beside it changes. */
  isWord: boolean;
}

const WORDS: [RegExp, Height][] = [
  [/^(unl(im|td|imited)?|infinity|无限[制高]?|不限|无上限)(ft|m)?$/, { amount: Infinity, isWord: true }],
  [/^(sfc|surface|gnd|ground|地面|地表)(ft|m)?$/, { amount: 0, surface: 'ground', isWord: true }],
  [/^(a?msl|海平面)$/, { amount: 0, surface: 'msl', isWord: true }],
];

const wordOf = /* @__PURE__ */ memoized((text) => WORDS.find(([words]) => words.test(folded(text)))?.[1]);

export function isUnlimited(value: unknown): boolean {
  return value === Infinity || (typeof value === 'string' && wordOf(value)?.amount === Infinity);
}

/** A new object each time. */
export function heightOf(field: Field): Height {
  const { value } = field;
  if (typeof value === 'number' && value > -Infinity) {
    return { amount: value, unit: undefined, surface: undefined, isWord: value === Infinity };
  }
  if (isObject(value)) return heightInObject(field, value);
  const word = typeof value === 'string' ? wordOf(value) : undefined;
  if (word) return { amount: word.amount, unit: undefined, surface: word.surface, isWord: true };

  const quantity = quantityOf(field, CODE);
  const words = quantity && quantity.before + quantity.after;
  const stated = words === '' ? {} : qualifiersOf(words);
  if (!quantity || !stated || (stated.unit === 'FL' && stated.surface && stated.surface !== 'pressure')) {
    throw noHeight(field);
  }
  return { amount: quantity.amount, unit: stated.unit, surface: stated.surface, isWord: false };
}

function noHeight(field: Field): GridError {
  const expected = 'a height such as 120, "400 ft AGL", "FL95", "SFC" or "UNL"';
  return new GridError(CODE, `The value of ${described(field)} is not ${expected}. ${CURE}`, {
    problem: 'bad-value',
    ...field,
  });
}

/**
 * Adds what a field `beside` a height says of its unit or its reference, or of both, as in "ft AMSL". Throws if it
 * contradicts the height, but "FL95" is common in tables of feet or metres.
 */
export function qualify(height: Height, field: Field, beside: Field, stated = qualifiersOf(beside.value)): void {
  if (!stated) {
    const known = 'a unit (m, ft, FL) or a reference: ground (AGL), msl (AMSL), ellipsoid (WGS84)';
    throw new GridError(CODE, `The value of ${described(beside)} is not ${known}. ${CURE}`, {
      problem: 'bad-value',
      ...beside,
    });
  }
  const isLevel = (height.unit ?? stated.unit) === 'FL';
  const surface = height.surface ?? (isLevel ? 'pressure' : undefined);
  const unitsDiffer = !isLevel && height.unit && stated.unit && height.unit !== stated.unit;
  const surfacesDiffer = surface && stated.surface && surface !== stated.surface;
  if (unitsDiffer || (surfacesDiffer && !(surface === 'pressure' && stated.surface === 'msl'))) {
    throw new GridError(CODE, `The value of ${described(field)} contradicts ${described(beside)}. ${CURE}`, {
      problem: 'disagreement',
      ...field,
      other: beside,
    });
  }
  height.unit ??= stated.unit;
  height.surface = surface ?? stated.surface;
}

const AMOUNT = new Meaning('height|value|altitude');
const REFERENCE = new Meaning('.*(?:ref|reference|datum|基准面?)');
/** The numbers by which openAIP names them. */
const CODED: Record<string, Record<number, string>> = {
  unit: { 0: 'm', 1: 'ft', 6: 'FL' },
  referenceDatum: { 0: 'GND', 1: 'MSL', 2: 'STD' },
};

function heightInObject(field: Field, object: JsonObject): Height {
  const members = new Fields(object);
  const amount = members.only(AMOUNT, CODE);
  if (!amount || isObject(amount.value)) throw noHeight(field);
  const inner = { name: field.name, value: amount.value };
  const height = heightOf(inner);
  if (height.isWord) return height;

  // Under whatever name: to pass over a unit or a reference would put the zone at another height.
  for (const name in object) {
    const given = object[name];
    const isCoded = typeof given === 'number' && 'referenceDatum' in object;
    const value = (isCoded ? CODED[name]?.[given] : undefined) ?? given;
    const isNamed = members.keys(NAMES.unit).includes(name) || members.keys(REFERENCE).includes(name);
    if (qualifiersOf(value) || (isNamed && (value ?? '') !== '')) qualify(height, inner, { name, value });
  }
  return height;
}
