// OpenAir: one command a line. Limits are feet above sea level unless they say otherwise, and edges are geodesics.

import { GridError, shown } from '../error.js';
import { arcBetween, arcOf, innerAreaOf, ringOf, type Arc } from './arcs.js';
import type { JsonObject } from './fields.js';
import type { Text } from './long-text.js';
import { parsePositions } from './positions.js';
import { checkVertexCount, faultOf, Source, type Convention, type Feature } from './source.js';
import { linesOf } from './text.js';
import { toMetres } from './words.js';
import type { Work } from './work.js';

const CODE = 'invalid-geometry';
const OPENAIR: Convention = { unit: 'ft', reference: 'msl' };
const PROPERTIES: Record<string, string> = {
  AC: 'class',
  AN: 'name',
  AL: 'lower',
  AH: 'upper',
  AI: 'id',
  AY: 'type',
  AF: 'frequency',
  AR: 'frequency',
  AG: 'station',
  AX: 'transponder',
  AA: 'activation',
};
/** Labels, pens, brushes and what other programs have added. */
const DECORATION = /^(A[A-Z]|S[PB])$/;
/** Metres. Files draw a cable as two points, and a second of arc rounds each by up to this. */
const CABLE_RADIUS = 22;
const SIXTIETHS = '[0-5]?\\d(?:\\.\\d+(?!\\d*:))?';
const ANGLE = `(\\d{1,3}):(${SIXTIETHS})(?::(${SIXTIETHS}))? ?`;
const USUAL_POSITION = new RegExp(`^${ANGLE}([NS]) ${ANGLE}([EW])$`);
const GREATEST_NAUTICAL_MILES = 5000;

export function* readOpenAir(text: Text): Work<Feature[]> {
  const features: Feature[] = [];
  let airspace: OpenAirspace | undefined;
  let vertices = 0;
  function* close(): Work {
    if (!airspace) return;
    features.push(yield* airspace.sources());
    checkVertexCount((vertices += airspace.vertexCount));
    airspace = undefined;
  }

  let isInTerrain = false;
  for (const [line, number] of linesOf(text)) {
    yield;
    const [, word, rest] = /^\s*([^\s*#\x1a][a-z]*)(.*)/i.exec(line) ?? []; // eslint-disable-line no-control-regex -- DOS ends files so
    if (!word) continue;
    const command = word.toUpperCase();
    // TO and TC draw terrain, with the commands of an outline.
    if (command === 'TO' || command === 'TC' || airspace?.endsAt(command)) yield* close();
    isInTerrain = command === 'TO' || command === 'TC' || (isInTerrain && command !== 'AC');
    // Before the first airspace, a title may stand without its asterisk.
    if (isInTerrain || (!airspace && features.length === 0 && !(command in PROPERTIES) && !/^D[PABCY]$/.test(command)))
      continue;
    airspace ??= new OpenAirspace();
    try {
      yield* airspace.obey(command, (command === 'AN' ? rest : rest.split('*')[0]).trim());
    } catch (error) {
      airspace.fault ??= faultOf(error, `Line ${number}`, { line: number });
    }
  }
  yield* close();
  return features;
}

class OpenAirspace {
  fault?: GridError;
  vertexCount = 0;
  readonly #properties: JsonObject = {};
  readonly #outline: (number[] | Arc)[] = [];
  readonly #circles: { centre: number[]; radius: number }[] = [];
  readonly #airway: number[][] = [];
  #centre?: number[];
  #isClockwise = true;
  #width?: number;

  /** Some files put the name before the class. */
  endsAt(command: string): boolean {
    const hasShape = this.#outline.length + this.#circles.length + this.#airway.length > 0 || this.fault !== undefined;
    return (
      (command === 'AC' && ('class' in this.#properties || hasShape)) ||
      (command === 'AN' && 'name' in this.#properties && hasShape)
    );
  }

  *obey(command: string, text: string): Work {
    if (command === 'V') {
      const [, variable, value] = /^([A-Z])\s*=\s*(.*)$/.exec(text.toUpperCase()) ?? [];
      if (variable === 'X') [this.#centre] = yield* positionsOf(value, 1);
      else if (variable === 'W') this.#width = lengthOf(value);
      else if (variable === 'D' && (value === '+' || value === '-')) this.#isClockwise = value === '+';
      else if (variable !== 'Z')
        throw new GridError(CODE, `V ${shown(text)} sets none of X, W, Z, D=+ and D=-.`, {
          problem: 'bad-value',
          name: 'V',
          value: text,
        });
    } else if (command === 'DP') this.#outline.push(...(yield* positionsOf(text, 1)));
    else if (command === 'DY') this.#airway.push(...(yield* positionsOf(text, 1)));
    else if (command === 'DC') this.#circles.push({ centre: this.#needCentre(), radius: lengthOf(text) });
    else if (command === 'DB')
      this.#outline.push(arcBetween(this.#needCentre(), yield* positionsOf(text, 2), this.#isClockwise));
    else if (command === 'DA') {
      const [length, ...angles] = text.split(',');
      const [radius, bearings] = [lengthOf(length), angles.map((angle) => Number(angle.trim() || NaN))];
      if (bearings.length !== 2 || !bearings.every(Number.isFinite))
        throw new GridError(CODE, `DA ${shown(text)} is not a radius and two bearings.`, {
          problem: 'bad-value',
          name: 'DA',
          value: text,
        });
      this.#outline.push(arcOf(this.#needCentre(), [radius, radius], bearings, this.#isClockwise));
    } else if (command in PROPERTIES) {
      // A floor of 0 is the surface, even where that lies below sea level.
      if (command === 'AL' && text === '0') text = 'GND';
      // A second limit is kept beside the first, so that they are seen to disagree.
      const name = PROPERTIES[command];
      this.#properties[name in this.#properties && /^A[LH]$/.test(command) ? `${name}_` : name] = text;
    } else if (!DECORATION.test(command))
      throw new GridError(CODE, `${shown(command)} is not a command of OpenAir.`, {
        problem: 'bad-value',
        value: command,
      });
  }

  *sources(): Work<Source[]> {
    const sourceOf = (type: string, coordinates: unknown, radius?: number) =>
      new Source(this.#properties, { type, coordinates }).with({
        convention: OPENAIR,
        radius,
        implied: type === 'Point' ? undefined : { geodesic: true },
      });
    const sources = this.#circles.map(({ centre, radius }) => sourceOf('Point', centre, radius));
    if (this.#airway.length > 0) sources.push(sourceOf('LineString', this.#airway, this.#width && this.#width / 2));
    if (this.#outline.length > 0 && !this.fault) {
      const ring = yield* ringOf(this.#outline);
      this.vertexCount = ring.length;
      sources.push(
        ring.length === 2
          ? sourceOf('LineString', ring, CABLE_RADIUS)
          : sourceOf('Polygon', [ring]).with({ keepIn: innerAreaOf(this.#outline) }),
      );
    }
    return sources.length > 0 && !this.fault
      ? sources
      : [new Source(this.#properties, null).with({ fault: this.fault })];
  }

  #needCentre(): number[] {
    if (this.#centre) return this.#centre;
    throw new GridError(CODE, 'A circle or an arc needs its centre, V X=, before it.', {
      problem: 'missing',
      name: 'V X',
    });
  }
}

/** As nearly all files write it, which needs none of the guesses of `parsePositions`. */
function usualPosition(text: string): number[] | undefined {
  const match = USUAL_POSITION.exec(text);
  if (!match) return undefined;
  const angleAt = (i: number, negative: string) =>
    (Number(match[i]) + Number(match[i + 1]) / 60 + Number(match[i + 2] ?? 0) / 3600) *
    (match[i + 3] === negative ? -1 : 1);
  const [lon, lat] = [angleAt(5, 'W'), angleAt(1, 'S')];
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90 ? [lon, lat] : undefined;
}

function* positionsOf(text: string, count: number): Work<number[][]> {
  const usual = count === 1 && usualPosition(text);
  if (usual) return [usual];
  const positions = /[NS]/i.test(text) ? yield* parsePositions(text) : [];
  if (positions.length === count && positions.every(({ length }) => length === 2))
    return positions as unknown as number[][];
  throw new GridError(
    CODE,
    `${shown(text)} is not ${count === 1 ? 'one position' : 'two positions'} such as 39:06:00 N 117:07:12 E.`,
    { problem: 'bad-value', value: text },
  );
}

function lengthOf(text: string): number {
  const miles = Number(text.replace(/NM\s*$/i, '').replace(',', '.'));
  if (miles > 0 && miles <= GREATEST_NAUTICAL_MILES) return toMetres(miles, 'NM');
  throw new GridError(CODE, `${shown(text)} is not a length of up to ${GREATEST_NAUTICAL_MILES} nautical miles.`, {
    problem: 'bad-value',
    value: text,
  });
}
