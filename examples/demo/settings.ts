import { between, linked, oneOf } from './link.js';

export const BUDGETS = [10_000, 25_000, 50_000, 100_000, 150_000, 300_000, 600_000];

export type SceneName = 'sample' | 'city' | 'file';

const flag = oneOf(true, false);
const validDate = (given: string) => (Number.isNaN(Date.parse(given)) ? undefined : new Date(given));

export const settings = {
  scene: linked<SceneName>('scene', 'sample', oneOf('sample', 'city', 'file')),
  style: linked<'shell' | 'cells'>('style', 'shell', oneOf('shell', 'cells')),
  level: linked<number>('level', 7, oneOf(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)),
  budget: linked<number>('budget', 150_000, oneOf(...BUDGETS)),
  opacity: linked<number>('opacity', 0.3, between(0, 1)),
  edges: linked<boolean>('edges', true, flag),
  slice: linked<number | undefined>('slice', undefined, between(-1000, 100_000)),
  streets: linked<boolean>('streets', false, flag),
  free: linked<boolean>('free', false, flag),
  time: linked<Date | undefined>('time', undefined, validDate, (time) => time!.toISOString()),
};

export const NO_ZONES: ReadonlySet<string> = new Set();

/** Ids. The address has one to a line. */
export const hiddenZones = linked<ReadonlySet<string>>(
  'hidden',
  NO_ZONES,
  (given) => new Set(given.split('\n')),
  (ids) => [...ids].join('\n'),
);

export function setHidden(id: string, isHidden: boolean): void {
  const ids = new Set(hiddenZones());
  if (isHidden) ids.add(id);
  else ids.delete(id);
  hiddenZones.set(ids.size > 0 ? ids : NO_ZONES);
}
