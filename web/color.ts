import { type Colord, colord, extend } from 'colord';
import names from 'colord/plugins/names';
import { GridError, shown } from './error.js';

export type Rgba = [number, number, number, number];

function parsed(color: string): Colord | undefined {
  extend([names]);
  const result = typeof color === 'string' ? colord(color.trim()) : undefined;
  return result?.isValid() ? result : undefined;
}

export function isColor(color: string): boolean {
  return parsed(color) !== undefined;
}

/** Each from 0 to 1. */
export function toRgba(color: string): Rgba {
  const rgb = parsed(color)?.toRgb();
  if (!rgb)
    throw new GridError('invalid-color', `${shown(color)} is not a CSS colour: a name, #hex, rgb() or hsl().`, {
      problem: 'bad-value',
      name: 'color',
      value: color,
    });
  const { r, g, b, a } = rgb;
  return [r / 255, g / 255, b / 255, a];
}
