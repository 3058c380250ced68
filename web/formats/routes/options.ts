import { GridError, shown } from '../../error.js';

export function checkRate(rate: number | undefined, name: string): void {
  if (rate === undefined || (Number.isFinite(rate) && rate > 0)) return;
  throw new GridError('invalid-option', `${name} is ${shown(rate)}, and must be metres a second, above 0.`);
}
