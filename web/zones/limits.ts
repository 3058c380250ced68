import type { Limit, Reference } from '../api/zones.js';
import { isObject } from '../check.js';
import { GridError, shown } from '../error.js';
import { checkedReference } from './heights.js';

export interface ExactLimit {
  height: number;
  reference: Reference;
}

function exact(limit: Limit | undefined, reference: Reference | undefined, name: string): ExactLimit {
  if (limit == null) throw new GridError('missing-limit', `${name} is missing.`);
  const { height, reference: own } = isObject(limit) ? limit : { height: limit, reference };
  if (typeof height !== 'number' || Number.isNaN(height) || height === -Infinity) {
    throw new GridError('invalid-limit', `${name} is ${shown(height)}, and must be a number of metres.`);
  }
  if (height === Infinity) return { height, reference: 'ellipsoid' };
  return { height, reference: checkedReference(own ?? reference, `${name}, ${height},`) };
}

export function limitsOf(zone: { lower?: Limit; upper?: Limit; reference?: Reference }): [ExactLimit, ExactLimit] {
  const lower = exact(zone.lower, zone.reference, 'The lower limit');
  const upper = exact(zone.upper, zone.reference, 'The upper limit');
  // Limits with different references may well cross, as where the ground rises above an altitude.
  if (lower.height === Infinity || (lower.reference === upper.reference && lower.height >= upper.height)) {
    throw new GridError('invalid-limit', `The lower limit, ${lower.height}, is not below the upper, ${upper.height}.`);
  }
  return [lower, upper];
}
