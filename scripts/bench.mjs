// Runs every benchmark in bench/, or those named (`npm run bench -- codes view`), and prints Markdown tables.
import { cpus } from 'node:os';
import { median, rounded } from '../bench/lib/measure.mjs';
import { buildPackage } from './lib/build.mjs';
import { step, stop } from './lib/shell.mjs';

const ALL = [
  'generation',
  'codes',
  'calls',
  'analysis',
  'cesium',
  'hosts',
  'view',
  'city-view',
  'loading',
  'formats',
  'flight-plans',
  'points',
  'ground',
  'planning',
  'lod-groups',
  'sizes',
];
/** These run only when they are named. */
const SLOW = ['limits'];
const HEAD = '| Work | Ours | Against | Ratio (range) | Target |\n|---|---|---|---|---|';

/** @param {import('../bench/lib/measure.mjs').Row} row */
function lineOf({ work, ours, against = '', ratios = [], target }) {
  const [least, most] = [Math.min(...ratios), Math.max(...ratios)].map(rounded);
  const ratio = ratios.length > 0 ? `**${rounded(median(ratios))}** (${least}–${most})` : '';
  const goal = target === undefined ? '' : `${rounded(target)}${median(ratios) >= target ? '' : ', **missed**'}`;
  return `| ${[work, ours, against, ratio, goal].join(' | ')} |`;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const known = [...ALL, ...SLOW];
if (!names.every((name) => known.includes(name))) stop(`The benchmarks are: ${known.join(', ')}.`);
await buildPackage();
const tables = [];
for (const name of names) {
  step(`Measuring: ${name}`);
  const rows = await (await import(`../bench/${name}.mjs`)).default();
  tables.push([`${name}:\n`, HEAD, ...rows.map(lineOf)].join('\n'));
}
console.log(`\n${cpus()[0].model}, Node ${process.version}\n\n${tables.join('\n\n')}`);
