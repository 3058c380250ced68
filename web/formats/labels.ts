// How a zone is known and shown. Nothing here can make a zone fail.

import { isColor } from '../color.js';
import { folded, isBlank, isObject, type Fields } from './fields.js';
import { memoized } from './memo.js';
import { NAMES } from './names.js';

const RESTRICTION_COLORS = new Map([
  ['prohibited', '#e5484d'],
  ['reqauthorisation', '#f76b15'],
  ['reqauthorization', '#f76b15'],
  ['conditional', '#ffc53d'],
  ['uspace', '#0090ff'],
  ['norestriction', '#30a46c'],
]);

function labelOf(value: unknown): string | undefined {
  return typeof value === 'number' ? `${value}` : typeof value === 'string' && !isBlank(value) ? value : undefined;
}

/** The feature's own id, or else a property named so. */
export function idOf(ownId: unknown, properties: Fields): string | undefined {
  return labelOf(ownId) ?? labelOf(properties.first(NAMES.id)?.value);
}

/** ED-318 gives a name in several languages, of which this is the first. */
export function nameOf(properties: Fields): string | undefined {
  const name = (properties.first(NAMES.name) ?? properties.first(NAMES.zoneName))?.value;
  if (typeof name !== 'object') return labelOf(name);
  return [name]
    .flat()
    .map((item: unknown) => labelOf(isObject(item) ? item.text : item))
    .find(Boolean);
}

const cssColorOf = /* @__PURE__ */ memoized((color) => [color.trim(), `#${color.trim()}`].find(isColor));

/** The file's colour if CSS knows it, or else that of the kind of restriction, which ED-318 calls `type`. */
export function colorOf(properties: Fields): string | undefined {
  const color = properties.first(NAMES.color)?.value;
  const usable = typeof color === 'string' && cssColorOf(color);
  if (usable) return usable;
  const kind = (properties.first(NAMES.restriction) ?? properties.first(NAMES.type))?.value;
  return typeof kind === 'string' ? RESTRICTION_COLORS.get(folded(kind)) : undefined;
}
