import type { Limit, Reference } from '../api/ground.js';
import { checkOptions, isObject } from '../check.js';
import { GridError, shown } from '../error.js';
import { checkedReference } from './heights.js';

export interface ExactLimit {
  height: number;
  reference: Reference;
}

interface Limited {
  lower?: Limit;
  upper?: Limit;
  reference?: Reference;
}

/** Metres above sea level that each reference can lie at, anywhere on Earth. */
export const RANGES: Record<Reference, [number, number]> = { msl: [0, 0], ellipsoid: [-86, 107], ground: [-450, 8850] };

const SIDES = ['lower', 'upper'] as const;
const FIELDS = ['height', 'reference'];

function exact(limit: Limit | undefined, reference: Reference | undefined, side: 'lower' | 'upper'): ExactLimit {
  const name = side === 'lower' ? 'The lower limit' : 'The upper limit';
  if (limit == null) throw new GridError('missing-limit', `${name} is missing.`, { side });
  if (isObject(limit)) checkOptions(limit, FIELDS, name);
  const { height, reference: own } = isObject(limit) ? limit : { height: limit, reference };
  if (typeof height !== 'number' || Number.isNaN(height) || height === -Infinity) {
    throw new GridError('invalid-limit', `${name} is ${shown(height)}, and must be a number of metres.`, {
      problem: 'bad-value',
      name: side,
      value: height,
    });
  }
  if (height === Infinity) return { height, reference: 'ellipsoid' };
  const given = own ?? reference;
  const isKnown = given === 'ellipsoid' || given === 'msl' || given === 'ground';
  return { height, reference: isKnown ? given : checkedReference(given, `${name}, ${height},`) };
}

export function limitsOf(zone: Limited): [ExactLimit, ExactLimit] {
  const lower = exact(zone.lower, zone.reference, 'lower');
  const upper = exact(zone.upper, zone.reference, 'upper');
  // Limits with different references may well cross, as where the ground rises above an altitude.
  const leeway = lower.reference === upper.reference ? 0 : RANGES[upper.reference][1] - RANGES[lower.reference][0];
  if (lower.height >= upper.height + leeway) {
    throw new GridError('invalid-limit', `The lower limit, ${lower.height}, is not below the upper, ${upper.height}.`, {
      problem: 'reversed',
      lower: lower.height,
      upper: upper.height,
    });
  }
  return [lower, upper];
}

/** Where the zone has no reference, as a loaded one has not, a bare number takes that of the limit that it replaces. */
export function withChanges<T extends Limited>(zone: T, changes: Partial<T>): T {
  const revised = { ...zone, ...changes };
  const { reference } = revised;
  for (const side of SIDES) {
    const [before, after]: (Limit | undefined)[] = [zone[side], revised[side]];
    if (reference == null && isObject(before) && Number.isFinite(before.height) && typeof after === 'number') {
      revised[side] = { height: after, reference: before.reference };
    }
  }
  const isUsed = SIDES.some((side) => Number.isFinite(revised[side]));
  const rival = SIDES.find((side) => !(side in changes) && isObject(zone[side]) && zone[side].reference !== reference);
  if (reference != null && reference !== zone.reference && !isUsed && rival) {
    const message = `The ${rival} limit has a reference of its own. To measure it from ${shown(reference)}, give it again.`;
    throw new GridError('invalid-limit', message, {
      problem: 'disagreement',
      name: 'reference',
      value: reference,
      other: { name: rival, value: zone[rival] },
    });
  }
  return revised;
}
