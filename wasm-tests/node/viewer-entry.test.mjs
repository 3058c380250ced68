import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { GridViewer } from '../../dist/viewer.js';
import { refusal } from './support.mjs';

const dist = new URL('../../dist/', import.meta.url);
const filesWith = (text) =>
  readdirSync(dist, { recursive: true })
    .filter((name) => name.endsWith('.js') && readFileSync(new URL(name, dist), 'utf8').includes(text))
    .sort();

it('keeps the viewer out of the other entries, and its renderer in a part of its own', () => {
  assert.deepEqual(filesWith('GridViewer needs WebGL2'), ['beidou-grid.global.js', 'viewer.js']);
  assert.match(filesWith('texStorage2D').join(), /^beidou-grid.viewer-device.js,chunks.device-\w+.js$/);
  assert.deepEqual(filesWith('/viewer.js"'), []);
});

it('imports on a server, where it refuses to start', () => {
  assert.throws(() => new GridViewer(undefined, { createView() {} }), refusal('invalid-option', /canvas/));
});
