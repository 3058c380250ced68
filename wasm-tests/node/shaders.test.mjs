import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';

it('no shader has a flat varying or an array constructor, which some phones and tablets cannot run', () => {
  const folder = new URL('../../shaders/', import.meta.url);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.glsl'));
  assert.ok(names.length > 10);
  for (const name of names) {
    const code = readFileSync(new URL(name, folder), 'utf8').replace(/\/\/.*/g, '');
    assert.doesNotMatch(code, /\bflat\b|\w\s*\[\s*\w*\s*\]\s*\(/, name);
  }
});
