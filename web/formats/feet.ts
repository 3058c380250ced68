// Bare numbers are metres only in a file that shows no sign of feet or flight levels.

import { GridError } from '../error.js';
import { described, Meaning, type Field, type Fields } from './fields.js';
import type { Work } from './work.js';

const IN_TEXT = new RegExp(
  [
    /\d\s*(?:ft|feet|foot)(?![a-z])|\d\s*(?:f|['′’])\s*(?:agl|a?msl|a?sfc|gnd|alt)\b/,
    /\d\s*(?:agl|a?msl)\s+ft\b|\bfl ?\d{2,3}\b|\bflight ?levels?\b|\bfeet\b|英尺/,
    /^\s*ft\s*$|[([]ft[)\]]|\bin ft\b|\bft[\s_(]*(?:agl|a?msl|a?sfc|gnd|std)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** Such as `ELEV_FT`, `heightFt` and `MAX_FLIGHT`, but not `aircraft` or `area_sq_ft`. */
const IN_NAME = new Meaning((name) => {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^\p{L}]+/gu, ' ');
  return /(?<!\b(?:sq|square) )\b(?:ft|feet)\b|\bflight ?lev|^(?:min|max) ?flight$|英尺/i.test(words);
});
const UNIT_COLUMN = new Meaning('.*(?:uom|unit|单位).*');
const DEEPEST = 3;
const ITEMS_AT_A_TIME = 256;

/** Gathers both while the features are read, and judges at the end. */
export class FeetCheck {
  /** The first limit that was taken for metres for want of a unit. */
  bareLimit?: Field;
  sign?: Field;
  #lastNotes?: string[];
  /** These wait for the end, when they can be read in steps, and seldom have to be. */
  readonly #longLists: { name: string; list: unknown[]; depth: number }[] = [];

  /** Many features share their `notes`. */
  scan(fields: Fields, notes?: string[]): void {
    if (this.sign) return;
    if (notes !== this.#lastNotes) {
      const value = (this.#lastNotes = notes)?.find((note) => IN_TEXT.test(note));
      if (value) this.sign = { name: 'its text', value };
    }
    const { object } = fields;
    for (const name in object) {
      const value = object[name];
      if (typeof value !== 'number' && this.#showsFeet(name, value, DEEPEST)) this.sign ??= { name, value };
    }
    this.sign ??= fields.first(IN_NAME);
    // Alone, "FL" is Florida in any other column.
    if (fields.keys(UNIT_COLUMN).length === 0) return;
    this.sign ??= fields.all(UNIT_COLUMN).find(({ value }) => typeof value === 'string' && /^\s*fl?\s*$/i.test(value));
  }

  #showsFeet(name: string, value: unknown, depth: number): boolean {
    if (typeof value === 'string') return IN_TEXT.test(value);
    if (typeof value !== 'object' || value === null || depth === 0 || ArrayBuffer.isView(value)) return false;
    const list: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (list.length <= ITEMS_AT_A_TIME) return list.some((item) => this.#showsFeet(name, item, depth - 1));
    this.#longLists.push({ name, list, depth });
    return false;
  }

  *judge(): Work {
    for (const { name, list, depth } of this.bareLimit ? this.#longLists : []) {
      for (let i = 0; i < list.length && !this.sign; i++) {
        if (this.#showsFeet(name, list[i], depth - 1)) this.sign = { name, value: list[i] };
        if (i % ITEMS_AT_A_TIME === 0) yield;
      }
    }
    if (!this.bareLimit || !this.sign) return;
    const cause = `The limit ${described(this.bareLimit)} has no unit, and the file shows feet or flight levels`;
    throw new GridError(
      'missing-unit',
      `${cause} in ${described(this.sign)}. Pass the option unit: 'm', 'ft' or 'FL'.`,
      { ...this.bareLimit, other: this.sign },
    );
  }
}
