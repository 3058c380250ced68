// How long each call keeps the main thread at its largest input, in both builds. BDG_CALLS picks calls by a pattern.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { LIMIT_CALLS } from './lib/call-limits.js';
import { asCount, asTime, rounded, rowOf } from './lib/measure.mjs';
import { PACING_LIMITS } from './lib/pacing.mjs';

/** Without incremental marking, all of the collector's work is in pauses that can be told from ours. */
const FLAGS = ['--no-incremental-marking', '--max-old-space-size=8000'];
const SCRIPT = fileURLToPath(new URL('lib/limit-process.mjs', import.meta.url));

const timeInProcess = (index, threading) =>
  JSON.parse(execFileSync(process.execPath, [...FLAGS, SCRIPT, `${index}`, threading]));

export default function () {
  return LIMIT_CALLS.flatMap(([name, size, unit], index) => {
    if (!name.match(process.env.BDG_CALLS)) return [];
    const results = ['pthreads', 'worker'].map((threading) => timeInProcess(index, threading));
    const worst = (key) => Math.max(...results.map((result) => result[key]));
    const costs = [[worst('hold'), PACING_LIMITS.hold[1]]];
    const row = rowOf(`${name}: ${asCount(size)} ${unit}`, 'the limit', costs, { target: 1 });
    return { ...row, ours: `holds ${row.ours} of ${asTime(worst('time'))}; ends in ${rounded(worst('abort'))}` };
  });
}
