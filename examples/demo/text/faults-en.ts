import type { Said } from './faults.js';

const pair = (name: string, value: string) => (name ? `“${value}” in ${name}` : `“${value}”`);
const TOO_MUCH: Record<string, string | undefined> = {
  bytes: 'bytes',
  zones: 'zones',
  vertices: 'corners',
  positions: 'positions',
};
const end = (say: Said) => (say('name') === 'from' ? 'The start' : 'The goal');

/** By an error's problem, by the option that it lacks, or else by its code. */
export const faultsEn = {
  'bad-value': (say: Said) => `${pair(say('name'), say('value'))} cannot be understood.`,
  'out-of-range': (say: Said) =>
    `The ${say('name')} is ${say('value')}, and must be from ${say('least')} to ${say('most')}.${say('name') === 'latitude' ? ' Longitude comes first.' : ''}`,
  missing: (say: Said) => `Its ${say('name')} is missing.`,
  ambiguous: (say: Said) => `${pair(say('name'), say('value'))} can be read in two ways. Write it as a plain number.`,
  disagreement: (say: Said) =>
    `${pair(say('name'), say('value'))} contradicts ${pair(say('otherName'), say('otherValue'))}.`,
  reversed: (say: Said) =>
    say('start')
      ? `It ends (${say('end')}) before it starts (${say('start')}).`
      : `The lower limit, ${say('lower')} m, is not below the upper, ${say('upper')} m.`,
  'no-unit': (say: Said) => `${pair(say('name'), say('value'))} has no unit.`,
  'no-offset': (say: Said) => `The time ${say('value')} does not say which time zone it is in.`,
  unreadable: (say: Said) =>
    `“${say('value')}” cannot be read as a position, such as 117.12°E, 39.1°N. Without letters, longitude comes first.`,
  'not-an-area': () => 'Its shape is not an area.',
  'no-area': () => 'Its outline encloses nothing.',
  'too-few': (say: Said) => `It has ${say('count')} points, and needs at least ${say('least')}.`,
  'round-the-earth': () => 'One of its edges goes too far round the Earth.',
  scattered: () => 'Its rows lie apart. Put the rows of a zone together.',
  link: (say: Said) => `Its shape is not in the file, but in ${say('value')}.`,
  broken: () => 'The file is damaged, or cut short.',
  encoding: () => 'The file’s text is not in that encoding.',
  format: () => 'Files of this kind cannot be opened. Save it as GeoJSON or KML.',
  datum: () => 'Its coordinate system is not supported. Save it in WGS 84 or CGCS2000.',
  'wrong-content': () => 'The file holds nothing that can be opened here.',
  'flight-plan': () => 'This is a flight plan. Open it under Fly.',
  'no-header': () => 'No positions were found. A table needs columns such as lon and lat.',
  archive: () => 'The archive does not hold just one such file. Unpack it first.',
  password: () => 'The archive has a password. Unpack it first.',
  'unknown-path': () => 'It has a command or a survey whose path the file does not hold.',
  home: () => 'It does not say where it takes off. Give that point’s height above sea level.',
  'out-of-order': () => 'Its times are out of order.',
  'no-room': () => 'There is too little room for the aircraft.',
  'in-zone': (say: Said) => `${end(say)} is in or beside ${say('zone') || 'a zone'}. Choose another place.`,
  outside: (say: Said) => `${end(say)} is outside the permitted airspace. Choose another place.`,
  'walled-in': () => 'Zones block every way between these places.',
  time: () => 'A zone is in the way at that time. Try another.',

  'missing-limit': () => 'It lacks a height.',
  'missing-reference': () => 'It does not say what its heights are measured from.',
  'missing-unit': () => 'It does not say whether its heights are metres or feet.',
  'missing-ground': () => 'Its heights are above the ground, whose own height is not known in this scene.',
  'invalid-code': (say: Said) => `“${say('value')}” is not a grid code.`,
  'invalid-position': () => 'A position is not a place on Earth.',
  'invalid-height': () => 'The height is not a number that the grid holds.',
  'invalid-geometry': () => 'Its outline cannot be used.',
  'invalid-limit': () => 'Its limits cannot be used.',
  'invalid-time': () => 'Its times cannot be used.',
  'invalid-route': () => 'The route’s points, height or margin cannot be used.',
  'invalid-file': () => 'The file cannot be read.',
  'unsupported-format': () => 'It holds something that is not supported.',
  'polar-cap': () => 'The grid ends at 88° north and south.',
  'too-large': (say: Said) =>
    TOO_MUCH[say('what')]
      ? `That is more than ${say('limit')} ${TOO_MUCH[say('what')]}, which is the limit.`
      : 'That is too large to work with.',
  'no-route': () => 'There is no room to fly between these places.',
  'search-limit': () => 'The search gave up. Try places that are closer together.',
  'out-of-memory': () => 'The browser has run out of memory.',
  'missing-file': () => 'A part of the demo could not be fetched. Check the connection.',
};
