// An outline as tables of an AIP give it: positions, and between two of them ARC(centre, nautical miles, cw or ccw).

import { GridError, shown } from '../error.js';
import { arcBetween, type Arc } from './arcs.js';
import { parsePositions } from './positions.js';
import { toMetres } from './words.js';
import type { Work } from './work.js';

const CODE = 'invalid-geometry';
const ARC = /\bARC\s*\(([^()]{1,100}),\s*(\d{1,4}(?:\.\d+)?)\s*(?:NM)?\s*,\s*(cw|ccw)\s*\)/i;

export function* outlineWithArcs(text: string): Work<(number[] | Arc)[]> {
  const border = /\bBORDER\s*\([^)]{0,20}\)/i.exec(text);
  if (border)
    throw new GridError(CODE, `Its outline follows ${border[0]}, a border that the file does not hold.`, {
      problem: 'link',
      value: border[0],
    });

  const pieces = text.split(ARC);
  const positionsIn = (piece: string) =>
    parsePositions(piece.replace(/\s-\s*$/, '')) as Work<unknown> as Work<number[][]>;
  const outline: (number[] | Arc)[] = yield* positionsIn(pieces[0]);
  const [first] = outline;
  for (let i = 1; i < pieces.length; i += 4) {
    const [[centre], after] = [yield* positionsIn(pieces[i]), yield* positionsIn(pieces[i + 3])];
    const ends = [outline[outline.length - 1], after[0] ?? (i + 4 === pieces.length && first)];
    if (!centre || !ends.every(Array.isArray)) {
      throw new GridError(CODE, `The arc round ${shown(pieces[i])} needs a position on each side.`, {
        problem: 'bad-value',
        value: pieces[i],
      });
    }
    const arc = arcBetween(centre, ends as number[][], pieces[i + 2].toLowerCase() === 'cw');
    arc.radii.push(toMetres(Number(pieces[i + 1]), 'NM'));
    outline.push(arc);
    for (const position of after) outline.push(position);
  }
  return outline;
}
