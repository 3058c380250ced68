import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, describe } from 'node:test';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { GridError, loadGrid } from '../../dist/index.js';

export const sample = readFileSync(new URL('../../examples/tianjin-six.geojson', import.meta.url), 'utf8');

/** The rows of a file in wasm-tests/fixtures, as objects. */
export function readCsv(name) {
  const lines = readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);
  const [head, ...rows] = lines.map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(head.map((column, i) => [column, row[i]])));
}

/** Declares the same tests for each build. */
export async function onBothBuilds(declare) {
  for (const threading of ['pthreads', 'worker']) {
    const grid = await loadGrid({ threading, threads: 2 });
    describe(threading, () => {
      after(() => grid.destroy());
      declare(grid);
    });
  }
}

export function rectangle(west, south, east, north) {
  const ring = [west, east, east, west].map((lon, i) => [lon, i < 2 ? south : north]);
  return { type: 'Polygon', coordinates: [ring] };
}

/** 36 × 36 × 16 cells of level 7. */
export const block = { geometry: rectangle(117, 39, 117.0025, 39.0025), lower: 0, upper: 120, reference: 'ellipsoid' };

/** For `assert.throws` and `assert.rejects`. */
export function refusal(code, message = /./) {
  return (error) => {
    assert.ok(error instanceof GridError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  };
}

/**
 * Queues keep the room that they once needed, and blocks differ by the allocator's rounding, so the bytes in use may
 * rise for a few rounds. A leak makes them rise with every round.
 */
export async function assertLeaksNothing(grid, round) {
  const bytes = [];
  while (bytes.length < 8) {
    await round();
    // Workers let go of what was abandoned a moment later.
    let [least, tries] = [Infinity, 0];
    do {
      least = Math.min(least, grid.allocatedBytes);
      if (least <= Math.min(...bytes.slice(-1)) && bytes.length > 0) return;
      await setTimeout(10);
    } while (++tries < 20);
    bytes.push(least);
  }
  assert.fail(`The bytes in use rose with each round: ${bytes.join(', ')}`);
}

export function toEarthFixed([lon, lat, height]) {
  const [l, p] = [(lon * Math.PI) / 180, (lat * Math.PI) / 180];
  const e2 = 6.69437999014132e-3;
  const n = 6378137 / Math.sqrt(1 - e2 * Math.sin(p) ** 2);
  const fromAxis = (n + height) * Math.cos(p);
  return [fromAxis * Math.cos(l), fromAxis * Math.sin(l), (n * (1 - e2) + height) * Math.sin(p)];
}

export function cameraAt(eye, target = [eye[0], eye[1], 0]) {
  const position = toEarthFixed(eye);
  const direction = toEarthFixed(target).map((value, i) => value - position[i]);
  const isFromAbove = eye[0] === target[0] && eye[1] === target[1];
  return { position, direction, up: isFromAbove ? [0, 0, 1] : position, width: 1200, height: 800, fovY: 1 };
}

/** Updates a view until it has settled, and returns that frame. */
export async function settle(view, camera, onFrame = () => {}) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setImmediate()) {
    const frame = view.update(camera);
    onFrame(frame);
    if (frame.settled) return frame;
  }
  assert.fail('The view did not settle.');
}
