import type { Position } from '../api/cells.js';
import type { Reference } from '../api/ground.js';
import { checkPosition } from '../check.js';
import { GridError, shown } from '../error.js';
import { checkedReference } from './heights.js';
import type { BuildContext } from './draft.js';

export async function toEllipsoid(
  positions: readonly Position[],
  reference: Reference,
  { heights, pacer }: BuildContext,
): Promise<[number, number, number][]> {
  checkedReference(reference, 'A list of positions');
  if (!Array.isArray(positions)) {
    throw new GridError('invalid-position', `${shown(positions)} is not a list of positions.`);
  }
  const copies = Array.from(positions, (position: Position, index): [number, number, number] => {
    checkPosition(position);
    const [lon, lat, height = NaN] = position;
    if (Math.abs(lon) <= 180 && Math.abs(lat) <= 90 && Number.isFinite(height)) return [lon, lat, height];
    const needs = 'a longitude within ±180, a latitude within ±90 and a height';
    throw new GridError('invalid-position', `Position ${index}, ${shown(position)}, needs ${needs}.`, {
      problem: 'missing',
      name: 'height',
      index,
      value: position,
    });
  });
  const surface = await heights.sample(reference, Float64Array.from(copies.flatMap(([lon, lat]) => [lon, lat])), pacer);
  copies.forEach((position, i) => (position[2] += surface[i]));
  return copies;
}
