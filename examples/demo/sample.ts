import type { Grid, Ground, WeeklyHours, WorkOptions } from 'beidou-grid-wasm';
import { withDrawing } from './storage.js';
import type { Source } from './workspace.js';

/** Zones B and D get hours, in Tianjin's time, so that the time slider has something to show. */
const HOURS: Record<number, WeeklyHours | undefined> = {
  1: { start: '08:00+08:00', end: '18:00+08:00' },
  3: { start: '18:00+08:00', end: '06:00+08:00' },
};

const SAMPLE_ROUTE = [
  [117.112, 39.078],
  [117.125, 39.099],
  [117.164, 39.103],
  [117.18, 39.11],
  [117.215, 39.114],
] as const;

export async function loadSample(grid: Grid, options: WorkOptions): Promise<Source> {
  const file = await (await fetch('examples/tianjin-six.geojson')).blob();
  const ground: Ground = { height: 0, reference: 'ellipsoid' };
  const zone = (_: unknown, index: number) => (HOURS[index] ? { active: [{ weekly: [HOURS[index]] }] } : {});
  const airspace = await withDrawing(grid, ground, (empty) => empty.load(file, { ...options, group: 'sample', zone }));
  return { name: 'sample', airspace, ground, terrain: 0, sampleRoute: SAMPLE_ROUTE };
}
