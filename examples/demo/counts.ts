import { type Airspace, GridError, type Level } from 'beidou-grid-wasm';
import { showFault } from './notice.js';
import { settings } from './settings.js';
import { effect, signal, type Signal } from './signal.js';
import { HELPERS, type Workspace } from './workspace.js';

export interface Counts {
  /** Nothing while it is being counted. */
  total?: number;
  zones: number;
}

/** Infinity for a zone that has more cells than can be counted. */
export function cellsOf(airspace: Airspace, id: string, level: Level, signal: AbortSignal): Promise<number> {
  return airspace.count(id, level, { signal }).catch((error) => {
    if (error instanceof GridError && error.code === 'too-large') return Infinity;
    throw error;
  });
}

/** Zones may share cells, so it is their union that is counted. */
async function distinctCells(airspace: Airspace, include: string[], level: Level, signal: AbortSignal) {
  if (include.length === 0) return 0;
  await airspace.addCombined({ id: HELPERS.union, include }, { signal });
  // A count is of the zone as it was at the call, so the union can go before anything draws it.
  const cells = cellsOf(airspace, HELPERS.union, level, signal);
  airspace.remove(HELPERS.union);
  return cells;
}

/** The cells of the keep-out zones at the chosen level or, if there are none, those of the keep-in zones. */
export function countCells({ source, zones }: Workspace): Signal<Counts> {
  const counts = signal<Counts>({ zones: 0 });
  effect((stale) => {
    const keepOut = zones().filter(({ role }) => role !== 'keep-in');
    const ids = (keepOut.length > 0 ? keepOut : zones()).map(({ id }) => id);
    counts.set({ zones: ids.length });
    distinctCells(source().airspace, ids, settings.level(), stale).then(
      (total) => stale.aborted || counts.set({ total, zones: ids.length }),
      (error) => stale.aborted || showFault(error),
    );
  });
  return counts;
}
