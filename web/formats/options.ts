import type { LoadOptions } from '../api/files.js';
import { checkCallback } from '../check.js';
import { GridError, shown } from '../error.js';
import { checkEncoding } from './text.js';

/** The options of `load` that say how to read a file. */

export function checkReadOptions(options: LoadOptions): void {
  const { reference, unit, datum, geodesic, zone, flightLevelMargin } = options;
  checkEncoding(options.encoding);
  checkChoice('reference', reference, ['ellipsoid', 'msl', 'ground']);
  checkChoice('unit', unit, ['m', 'ft', 'FL']);
  checkChoice('datum', datum, ['wgs84', 'gcj02', 'bd09']);
  checkChoice('geodesic', geodesic, [true, false]);
  checkCallback(zone, 'The option zone');
  if (flightLevelMargin !== undefined && !(Number.isFinite(flightLevelMargin) && flightLevelMargin >= 0)) {
    throw wrong('flightLevelMargin', flightLevelMargin, 'a number of metres, 0 or more');
  }
}

function checkChoice(option: string, value: unknown, choices: unknown[]): void {
  if (value !== undefined && !choices.includes(value)) throw wrong(option, value, `one of ${shown(choices)}`);
}

function wrong(option: string, value: unknown, expected: string): GridError {
  return new GridError('invalid-option', `The option ${option} is ${shown(value)}, but must be ${expected}.`, {
    problem: 'bad-value',
    name: option,
    value,
  });
}
