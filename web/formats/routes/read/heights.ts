// What the properties of a line, or the cells of a row, say of their heights.

import { GridError } from '../../../error.js';
import { described, folded, Meaning, type Fields } from '../../fields.js';
import { referenceOfMode } from '../../kml-shapes.js';
import { NAMES } from '../../names.js';
import { qualifiersOf, toMetres } from '../../words.js';
import type { Height } from './flight.js';

export const TAKE_OFF = '(?:rel(?:ative)?(?:to)?|above)(?:home|takeoff|startpoint|start)?|ato|相对(?:起飞点)?';
const FROM_TAKE_OFF = new RegExp(`^(?:${TAKE_OFF})(?:高度)?$`);
const REFERENCE = new Meaning(
  (name) => NAMES.reference.matches(name) || /^(altitude|height|高度)(mode|模式)$/.test(folded(name)),
);
const CODE = 'invalid-limit';

/** `scale` is the metres in their unit. Words that are not understood are refused, since they could change a height. */
export function statedHeights(fields: Fields): { reference?: Height['reference']; scale?: number } {
  const [reference, unit] = [fields.only(REFERENCE, CODE), fields.only(NAMES.unit, CODE)];
  const words = typeof reference?.value === 'string' ? reference.value.trim() : '';
  const units = qualifiersOf(unit?.value);
  const surface = FROM_TAKE_OFF.test(folded(words))
    ? 'takeOff'
    : (referenceOfMode(words) ?? qualifiersOf(words)?.surface ?? (reference ? undefined : units?.surface));
  if ((reference && !surface) || surface === 'pressure') {
    const known = 'ground (AGL), msl (AMSL), ellipsoid (WGS84) or relativeToStartPoint';
    throw new GridError(CODE, `The value of ${described(reference ?? unit!)} is not ${known}.`, {
      problem: 'bad-value',
      ...(reference ?? unit),
    });
  }
  if (unit && (!units?.unit || units.unit === 'FL')) {
    throw new GridError(CODE, `The value of ${described(unit)} is not a unit such as m or ft.`, {
      problem: 'bad-value',
      ...unit,
    });
  }
  const stated = units?.unit ?? qualifiersOf(words)?.unit;
  return { reference: surface, scale: stated && toMetres(1, stated) };
}
