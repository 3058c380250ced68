// Lists of positions as people write them. Letters settle the order of a pair; without them, longitude is first.

import type { Position } from '../api/cells.js';
import { GridError, shown } from '../error.js';
import { plainText, termsOf, unreadable, type Term } from './position-terms.js';
import type { Work } from './work.js';

const MOST_POSITIONS = 5_000_000;
const TERMS_AT_A_TIME = 256;

/** Heights are metres. Throws 'invalid-position' for anything else in the text, and for what reads two ways. */
export function* parsePositions(given: string): Work<Position[]> {
  if (typeof given !== 'string')
    throw new GridError('invalid-position', `${shown(given)} is not text.`, { problem: 'bad-value', value: given });
  const text = yield* plainText(given);
  if (/\d\.\d/.test(text) || !/\d,\d/.test(text)) return yield* positionsIn(text, false);

  const readings: Position[][] = [];
  let fault: unknown;
  for (const hasDecimalCommas of [false, true]) {
    try {
      readings.push(yield* positionsIn(text, hasDecimalCommas));
    } catch (error) {
      if (!(error instanceof GridError) || error.code !== 'invalid-position') throw error;
      fault ??= error;
    }
  }
  if (readings.length === 0) throw fault;
  if (readings.length === 1) return readings[0];
  throw unreadable(text, 0, 'a comma could part two numbers, or mark decimals. Write decimals with a point');
}

/** One longitude (`axis` 0) or latitude (1), as a cell of a table holds it. */
export function* parseAngle(given: string, axis: number): Work<number> {
  const text = yield* plainText(given);
  const [term, other] = termsOf(text, true);
  // In a spreadsheet, brackets may stand for a minus sign.
  if (term && !other && !text.includes('(') && term.kind !== 'height' && (term.axis ?? axis) === axis)
    return term.value;
  throw unreadable(text, 0, `this is not one ${axis ? 'latitude' : 'longitude'}`);
}

function* positionsIn(text: string, hasDecimalCommas: boolean): Work<Position[]> {
  const list = new PositionList(text);
  let count = 0;
  for (const term of termsOf(text, hasDecimalCommas)) {
    if (list.endsRun(term)) yield* list.closeRun();
    list.add(term);
    if (++count % TERMS_AT_A_TIME === 0) yield;
    if (count > 3 * MOST_POSITIONS)
      throw new GridError('too-large', `There are over ${MOST_POSITIONS} positions.`, {
        what: 'positions',
        limit: MOST_POSITIONS,
      });
  }
  yield* list.closeRun();
  return list.finish();
}

function isOnEarth(lon: number, lat: number): boolean {
  return lon >= -180 && lon <= 360 && Math.abs(lat) <= 90;
}

class PositionList {
  readonly #positions: [number, number, number?][] = [];
  /** Bare numbers on one line, which are not yet grouped. */
  #run: Term[] = [];
  /** The first angle of a pair. */
  #half?: Term;
  #lastWasAngles = false;

  constructor(private readonly text: string) {}

  endsRun({ kind, gap }: Term): boolean {
    return this.#run.length > 0 && (kind !== 'number' || gap === '\n');
  }

  add(term: Term): void {
    const half = this.#half;
    if (half) {
      const isMatched = term.axis === undefined ? half.axis === undefined : half.axis === 1 - term.axis;
      if (term.kind === 'height' || !isMatched) throw this.#fault(half, 'a position needs a longitude and a latitude');
      if (half.spacedParts && term.spacedParts && half.spacedParts !== term.spacedParts) {
        throw this.#fault(half, 'a number could be a height, or a part of an angle. Mark it, or add a comma');
      }
      this.#push(half.axis === 1 ? [term, half] : [half, term]);
      [this.#half, this.#lastWasAngles] = [undefined, true];
    } else if (term.kind === 'angle') this.#half = term;
    else if (term.kind === 'height') this.#addHeight(term);
    else this.#run.push(term);
  }

  /** The separator after the first number is the one within a position, and any other lies between positions. */
  *closeRun(): Work {
    const run = this.#run;
    if (run.length === 0) return;
    const isHeight = run.length === 1 && this.#lastWasAngles && run[0].gap !== '\n';
    [this.#run, this.#lastWasAngles] = [[], false];
    if (isHeight) return this.#addHeight(run[0]);
    if (run.length <= 3) return this.#push(run);

    const within = run[1].gap;
    const size = run.some(({ gap }, i) => i > 0 && gap !== within) ? undefined : this.#sizeOfFlat(run);
    for (let start = 0, end = 1; start < run.length; end++) {
      if (end < run.length && (size ? end - start < size : run[end].gap === within)) continue;
      this.#push(run.slice(start, (start = end)));
      if (this.#positions.length % TERMS_AT_A_TIME === 0) yield;
    }
  }

  finish(): Position[] {
    if (this.#half) throw this.#fault(this.#half, 'a position needs a longitude and a latitude');
    return this.#positions;
  }

  /** Of numbers that all have the same separator. */
  #sizeOfFlat(run: Term[]): number {
    const fits = (size: number) =>
      run.length % size === 0 && run.every(({ value }, i) => i % size > 0 || isOnEarth(value, run[i + 1].value));
    const couldBeAngles = run[1].gap === '' && run.length <= 6 && Number.isInteger(run[0].value);
    if (couldBeAngles || (fits(2) && fits(3))) {
      throw this.#fault(run[0], 'these numbers can be grouped in two ways. Put each position on its own line');
    }
    return fits(3) ? 3 : 2;
  }

  #push(terms: Term[]): void {
    const [first] = terms;
    if (terms.length < 2 || terms.length > 3)
      throw this.#fault(first, 'a position is two angles, and perhaps a height');
    const position = terms.map(({ value }) => value) as [number, number];
    if (!isOnEarth(position[0], position[1])) {
      const hint = first.axis === undefined ? '. Without letters, the longitude is first' : '';
      throw this.#fault(first, `longitude ${position[0]}, latitude ${position[1]} is not on Earth${hint}`);
    }
    this.#positions.push(position);
  }

  #addHeight(term: Term): void {
    const last = this.#positions[this.#positions.length - 1];
    if (last?.length !== 2) throw this.#fault(term, 'a height stands without its position');
    last.push(term.value);
  }

  #fault({ offset }: Term, cause: string): GridError {
    return unreadable(this.text, offset, cause);
  }
}
