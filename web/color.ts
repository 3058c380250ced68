import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import { GridError, shown } from './error.js';

export type Rgba = [number, number, number, number];

export function isColor(color: string): boolean {
  extend([names]);
  return typeof color === 'string' && colord(color.trim()).isValid();
}

/** Each from 0 to 1. */
export function toRgba(color: string): Rgba {
  if (!isColor(color)) {
    throw new GridError('invalid-color', `${shown(color)} is not a CSS colour: a name, #hex, rgb() or hsl().`);
  }
  const { r, g, b, a } = colord(color.trim()).toRgb();
  return [r / 255, g / 255, b / 255, a];
}
