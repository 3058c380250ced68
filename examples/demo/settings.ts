import { between, linked, oneOf } from './link.js';
import { signal } from './signal.js';

export const BUDGETS = [10_000, 25_000, 50_000, 100_000, 150_000, 300_000, 600_000];

const flag = oneOf(true, false);

export const settings = {
  style: linked<'shell' | 'cells'>('style', 'shell', oneOf('shell', 'cells')),
  level: linked<number>('level', 7, oneOf(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)),
  budget: linked<number>('budget', 150_000, oneOf(...BUDGETS)),
  opacity: linked<number>('opacity', 0.3, between(0, 1)),
  edges: linked<boolean>('edges', true, flag),
  slice: linked<number | undefined>('slice', undefined, between(-1000, 100_000)),
  streets: linked<boolean>('streets', false, flag),
  time: signal<Date | undefined>(undefined),
};
