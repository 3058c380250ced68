import type { QueryOptions } from '../api/zones.js';
import { checkCallback } from '../check.js';
import type { Pacer } from '../runtime/pacer.js';
import type { Store } from './store.js';
import { toMilliseconds } from './time.js';

const ZONES_AT_A_TIME = 256;

/** As the module takes it: NaN means any. */
export function timeOrAny(time: Date | string | undefined): number {
  return time == null ? NaN : toMilliseconds(time, 'time');
}

/** The handles of the zones that a filter refuses, in ascending order. */
export async function leftOutBy(filter: QueryOptions['filter'], store: Store, pacer: Pacer): Promise<number[]> {
  checkCallback(filter, 'filter');
  const handles: number[] = [];
  if (!filter) return handles;
  for (const [index, handle] of store.handles.entries()) {
    const entry = store.findHandle(handle);
    if (entry && !filter(entry.zone)) handles.push(handle);
    if ((index + 1) % ZONES_AT_A_TIME === 0) await pacer.yieldIfDue();
  }
  pacer.check();
  return handles;
}
