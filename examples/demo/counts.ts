import { GridError } from 'beidou-grid-wasm';
import { messageOf } from './dom.js';
import { showNotice } from './notice.js';
import { settings } from './settings.js';
import { effect, signal, type Signal } from './signal.js';
import type { Workspace } from './workspace.js';

export interface Counts {
  /** Infinity for a zone that has more cells than a number can count. */
  byId: ReadonlyMap<string, number>;
  total: bigint;
  state: 'counting' | 'exact' | 'at-least';
}

const SLICE_MS = 12;
const REPORT_MS = 250;

/** The cells of every zone at the chosen level. A long list is counted a little at a time. */
export function countCells({ source, zones }: Workspace): Signal<Counts> {
  const counts = signal<Counts>({ byId: new Map(), total: 0n, state: 'counting' });

  async function count(signal: AbortSignal): Promise<void> {
    const [{ airspace }, level] = [source(), settings.level()];
    const byId = new Map<string, number>();
    let [total, isExact] = [0n, true];
    let [rested, reported] = [performance.now(), performance.now()];
    const report = (state: Counts['state']) => signal.aborted || counts.set({ byId, total, state });
    report('counting');
    for (const { id } of zones()) {
      try {
        byId.set(id, await airspace.count(id, level, { signal }));
        total += BigInt(byId.get(id)!);
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof GridError && error.code === 'too-large')) showNotice(messageOf(error));
        byId.set(id, Infinity);
        isExact = false;
      }
      if (performance.now() < rested + SLICE_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
      if (rested < reported + REPORT_MS) continue;
      report('counting');
      reported = rested;
    }
    report(isExact ? 'exact' : 'at-least');
  }

  effect((stale) => void count(stale));
  return counts;
}
