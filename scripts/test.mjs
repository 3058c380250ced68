// Runs every check, or those named: `npm test -- node browser`.
import { buildPackage } from './lib/build.mjs';
import { checks } from './lib/checks.mjs';
import { attempt, step, stop } from './lib/shell.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
if (!names.every((name) => name in checks)) stop(`The checks are: ${Object.keys(checks).join(', ')}.`);
await buildPackage();

// Each has a process of its own, so that one that fails hides no other.
const results = names.map((name) => {
  const start = performance.now();
  const hasPassed = attempt(process.execPath, ['scripts/check.mjs', name]);
  return { hasPassed, summary: `${name} (${Math.round((performance.now() - start) / 1000)} s)` };
});
const listOf = (/** @type {boolean} */ hasPassed) =>
  results.flatMap((result) => (result.hasPassed === hasPassed ? result.summary : [])).join(', ');
if (listOf(true)) step(`Passed: ${listOf(true)}`);
if (listOf(false)) stop(`Failed: ${listOf(false)}`);
