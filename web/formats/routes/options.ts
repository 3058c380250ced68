import { badValue } from '../../error.js';

export function checkRate(rate: number | undefined, name: string): void {
  if (rate === undefined || (Number.isFinite(rate) && rate > 0)) return;
  throw badValue(name, rate, 'metres a second, above 0');
}
