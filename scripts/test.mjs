// Runs every check, or those named: `npm test -- node browser`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { buildPackage } from './lib/build.mjs';
import { checks, SUITES } from './lib/checks.mjs';
import { root, step, stop } from './lib/shell.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
if (!names.every((name) => name in checks)) stop(`The checks are: ${Object.keys(checks).join(', ')}.`);
await buildPackage();

/** @type {{ passed: string[], failed: string[] }} */
const outcomes = { passed: [], failed: [] };

/**
 * Each has a process of its own, so that one that fails hides no other.
 * @param {string[]} some
 * @param {boolean} inBackground They then take the processor's spare time, and each prints only at its end.
 */
async function runInTurn(some, inBackground) {
  for (const name of some) {
    const start = performance.now();
    const stdio = inBackground ? 'pipe' : 'inherit';
    const child = spawn(process.execPath, ['scripts/check.mjs', name], { cwd: root, stdio });
    if (inBackground) setPriority(Number(child.pid), constants.priority.PRIORITY_BELOW_NORMAL);
    /** @type {Buffer[]} */
    const output = [];
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
    const [status] = await once(child, 'close');
    await new Promise((resolve) => process.stdout.write(Buffer.concat(output), resolve));
    outcomes[status === 0 ? 'passed' : 'failed'].push(`${name} (${Math.round((performance.now() - start) / 1000)} s)`);
  }
}

// The suites often wait, and the compilers and linters never do.
const suites = names.filter((name) => SUITES.includes(name));
const others = names.filter((name) => !SUITES.includes(name));
await Promise.all([runInTurn(suites, false), runInTurn(others, suites.length > 0)]);

if (outcomes.passed.length > 0) step(`Passed: ${outcomes.passed.join(', ')}`);
if (outcomes.failed.length > 0) stop(`Failed: ${outcomes.failed.join(', ')}`);
