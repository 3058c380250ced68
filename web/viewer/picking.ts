// A straight line over a map is a curve over the Earth, so a line of sight is picked chord by chord.

import type { Vec3 } from '../api/cells.js';

export interface Chord {
  origin: Vec3;
  direction: Vec3;
  length: number;
}

export function chordsOf(line: readonly Vec3[]): Chord[] {
  const chords = line.slice(1).map(([x, y, z], i): Chord => {
    const origin = line[i];
    const direction = [x - origin[0], y - origin[1], z - origin[2]] as const;
    return { origin, direction, length: Math.hypot(...direction) };
  });
  return chords.filter(({ length }) => length > 0);
}

export function firstAlong<T>(chords: readonly Chord[], pick: (chord: Chord) => T | undefined): T | undefined {
  for (const chord of chords) {
    const hit = pick(chord);
    if (hit !== undefined) return hit;
  }
}
