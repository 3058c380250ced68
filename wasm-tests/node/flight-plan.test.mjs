import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';

const cwd = fileURLToPath(new URL('../../examples/', import.meta.url));
const check = (...files) => spawnSync(process.execPath, ['check-flight-plan.mjs', ...files], { cwd, encoding: 'utf8' });

it("lists the sample plan's conflicts in order", () => {
  const { status, stdout } = check();
  assert.deepEqual([status, stdout.match(/^\w(?=:)/gm)], [1, ['F', 'C']]);
});

it('tells a clear plan from one that cannot be checked', (test) => {
  const folder = mkdtempSync(join(tmpdir(), 'flight-plan-'));
  test.after(() => rmSync(folder, { recursive: true }));
  const plan = { positions: [0, 90].map((height) => [117.15, 39.085, height]), reference: 'ground' };
  const run = (more) => {
    writeFileSync(join(folder, 'plan.json'), JSON.stringify({ ...plan, ...more }));
    return check('tianjin-six.geojson', join(folder, 'plan.json'));
  };
  assert.equal(run({ ground: { height: 3, reference: 'msl' } }).status, 0);
  const { status, stderr } = run();
  assert.equal(status, 2);
  assert.match(stderr, /model of the ground/);
});
