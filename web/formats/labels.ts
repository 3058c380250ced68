// How a zone is shown. Nothing here can make a zone fail.

import { isColor } from '../color.js';
import { folded, isObject, type Fields } from './fields.js';
import { NAMES } from './names.js';

const RESTRICTION_COLORS = new Map([
  ['prohibited', '#e5484d'],
  ['reqauthorisation', '#f76b15'],
  ['reqauthorization', '#f76b15'],
  ['conditional', '#ffc53d'],
  ['uspace', '#0090ff'],
  ['norestriction', '#30a46c'],
]);

/** ED-318 gives a name in several languages, of which this is the first. */
export function nameOf(properties: Fields): string | undefined {
  return [properties.first(NAMES.name)?.value]
    .flat()
    .map((name: unknown) => (isObject(name) ? name.text : name))
    .find((name) => typeof name === 'string' || typeof name === 'number')
    ?.toString();
}

/** The file's colour if CSS knows it, or else that of the kind of restriction, which ED-318 calls `type`. */
export function colorOf(properties: Fields): string | undefined {
  const color = properties.first(NAMES.color)?.value;
  const usable = typeof color === 'string' && [color.trim(), `#${color.trim()}`].find(isColor);
  if (usable) return usable;
  const kind = (properties.first(NAMES.restriction) ?? properties.first(/^type$/))?.value;
  return typeof kind === 'string' ? RESTRICTION_COLORS.get(folded(kind)) : undefined;
}
