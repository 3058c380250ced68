// A straight line over a map is a curve over the Earth, so a line of sight is picked chord by chord.

import type { Vec3 } from '../api/cells.js';
import type { PickedCell, PickRay } from '../api/view.js';

export function chordOf(from: Vec3, to: Vec3): Required<PickRay> {
  const direction: Vec3 = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  return { origin: from, direction, length: Math.hypot(...direction) };
}

/** A cell of each zone, the nearest first. A chord is picked only once those before it have been read. */
export function* cellsAlong(chords: Iterable<PickRay>, pick: (chord: PickRay) => PickedCell[]): Generator<PickedCell> {
  const seen = new Set<string | undefined>();
  for (const chord of chords) {
    for (const cell of pick(chord)) {
      if (!seen.has(cell.zoneId)) yield cell;
      seen.add(cell.zoneId);
    }
  }
}
