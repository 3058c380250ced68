// Times one of call-limits.js, by its index, in one build, and prints the result.
import { loadGrid } from '../../dist/index.js';
import { LIMIT_CALLS } from './call-limits.js';
import { timeOnce } from './call-timing.js';
import { inNodeHost } from './pacing.mjs';

const [index, threading] = process.argv.slice(2);
const grid = await loadGrid({ threading });
console.log(JSON.stringify(await inNodeHost((host) => timeOnce(grid, LIMIT_CALLS[index], host))));
grid.destroy();
