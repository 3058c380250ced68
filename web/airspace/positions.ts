import type { Position } from '../api/cells.js';
import type { Reference } from '../api/ground.js';
import { checkPosition } from '../check.js';
import { GridError, shown } from '../error.js';
import { checkedReference } from './heights.js';
import type { BuildContext } from './draft.js';
import { inSteps, mapped } from '../runtime/steps.js';

export async function toEllipsoid(
  positions: readonly Position[],
  reference: Reference,
  { heights, pacer, onProgress }: BuildContext,
): Promise<[number, number, number][]> {
  checkedReference(reference, 'A list of positions');
  if (!Array.isArray(positions)) {
    throw new GridError('invalid-position', `${shown(positions)} is not a list of positions.`, {
      problem: 'bad-value',
      value: positions,
    });
  }
  const lonLat = new Float64Array(2 * positions.length);
  const copies = await pacer.run(
    mapped(positions, (position: Position, index) => {
      const copy = checkedCopy(position, index);
      [lonLat[2 * index], lonLat[2 * index + 1]] = [copy[0], copy[1]];
      return copy;
    }),
  );
  const surface = await heights.sample(reference, lonLat, pacer);
  await pacer.run(inSteps(copies.length, (i) => (copies[i][2] += surface[i])));
  onProgress?.(1);
  return copies;
}

function checkedCopy(position: Position, index: number): [number, number, number] {
  checkPosition(position);
  const { 0: lon, 1: lat, 2: height = NaN } = position;
  if (Math.abs(lon) <= 180 && Math.abs(lat) <= 90 && Number.isFinite(height)) return [lon, lat, height];
  const needs = 'a longitude within ±180, a latitude within ±90 and a height';
  throw new GridError('invalid-position', `Position ${index}, ${shown(position)}, needs ${needs}.`, {
    problem: 'missing',
    name: 'height',
    index,
    value: position,
  });
}
