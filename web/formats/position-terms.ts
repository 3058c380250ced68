// The angles and heights in a list of positions, as people write them.

import { GridError, shown } from '../error.js';
import type { Work } from './work.js';
import { qualifiersOf, toMetres } from './words.js';

/** An angle in degrees, a height in metres, or a number that could be either. */
export interface Term {
  kind: 'angle' | 'height' | 'number';
  value: number;
  /** 0 for a longitude and 1 for a latitude, if a letter or a label says so. */
  axis?: number;
  /** How many numbers it is made of, where only spaces part them. */
  spacedParts?: number;
  /** What parts it from the term before: a line break or a bracket, a comma, a semicolon, or nothing but spaces. */
  gap: '\n' | ',' | ', ' | ';' | '';
  offset: number;
}

interface Token {
  /** With its sign. Empty for a letter. */
  digits: string;
  /** The degree sign or the like, or the unit, after the digits. Else the letter, of which X and Y are mere labels. */
  mark: string;
  gap: Term['gap'];
  isSpaced: boolean;
  offset: number;
}

const LETTERS: Record<string, RegExp> = {
  X: /^(lo?ng?|longitude|经度)$/,
  Y: /^(lat|latitude|纬度)$/,
  E: /^(e|east|东经?)$/,
  W: /^(w|west|西经?)$/,
  N: /^(n|north|北纬?)$/,
  S: /^(s|south|南纬?)$/,
};
const GAP = /(?:[\s,;|、。/()[\]{}【】]|[-~](?=\s|[a-z东西南北])|(?<=[NSEW])-(?=\d{4}))*/iy;
const LETTER =
  /(longitude|latitude|lo?ng?|lat|north|south|east|west|[经纬]度|[东西]经?|[南北]纬?|[NSEW])(?![a-z])(?: ?[:=])?/iy;
const MARK =
  /(?: *((?<=\d)-(?=\d\d?(?:-\d\d?)?(?:\.\d+)? ?[NSEW])|°|'{1,2}|"|:|(?:km|m|metres?|meters?|ft|feet)(?![a-z])|米|英尺))?/;
const NUMBERS = ['\\.', '[.,]'].map((point) => new RegExp(`([+-]?\\d+(?:${point}\\d+)?)${MARK.source}`, 'iy'));
const MARKS = ['°', "'", '"'];
const CHARACTERS_AT_A_TIME = 65_536;

export function unreadable(text: string, offset: number, cause: string): GridError {
  return new GridError('invalid-position', `At ${shown(text.slice(offset, offset + 40).trim())}: ${cause}.`, {
    problem: 'unreadable',
    value: text.slice(offset, offset + 40).trim(),
  });
}

/** With one form of each mark, digit and letter. */
export function* plainText(text: string): Work<string> {
  let plain = '';
  let isPlain = true;
  for (let start = 0; start < text.length; start += CHARACTERS_AT_A_TIME) {
    const piece = text.slice(start, start + CHARACTERS_AT_A_TIME);
    const hasOthers = /[^ -~\s]/.test(piece);
    isPlain &&= !hasOthers;
    plain += hasOthers
      ? piece
          .replace(/[º˚]|(?<![经纬])度/g, '°')
          .replace(/[′’‘´ʹ分]/g, "'")
          .replace(/[″”“ʺ秒]/g, '"')
          .replace(/[−–—]/g, '-')
          .replace(/[\u200b-\u200f\ufeff]/g, '')
          .normalize('NFKC')
      : piece;
    yield;
  }
  // The pieces would have to be joined in one step.
  return isPlain ? text : plain;
}

function* tokensOf(text: string, hasDecimalCommas: boolean): Generator<Token> {
  const number = NUMBERS[Number(hasDecimalCommas)];
  const match = (pattern: RegExp, offset: number) => ((pattern.lastIndex = offset), pattern.exec(text));
  for (let offset = 0, isAfterDigits = false; ;) {
    const between = match(GAP, offset)![0];
    if ((offset += between.length) === text.length) return;
    const gap = between === '' || between === ' ' ? '' : gapOf(between);
    const found = match(number, offset);
    const [word, letter] = found ?? match(LETTER, offset) ?? [];
    if (!word || (found && isAfterDigits && between === '')) {
      throw unreadable(text, offset, 'this is no part of a position such as 117.12, 39.1 or 39°06′N 117°07′12″E');
    }
    const mark = found ? (found[2] ?? '').replace("''", '"').replace('-', ':') : letterOf(letter.toLowerCase());
    yield { digits: found ? found[1].replace(',', '.') : '', mark, gap, isSpaced: between !== '', offset };
    offset += word.length;
    isAfterDigits = found !== null && !mark;
  }
}

function letterOf(word: string): string {
  return /^[nsew]$/.test(word) ? word.toUpperCase() : Object.keys(LETTERS).find((key) => LETTERS[key].test(word))!;
}

function gapOf(between: string): Term['gap'] {
  if (/[^ \t\u00a0,;]/.test(between)) return '\n';
  return between.includes(';') ? ';' : between === ',' ? ',' : between.includes(',') ? ', ' : '';
}

/** Of text that is plain. */
export function* termsOf(text: string, hasDecimalCommas: boolean): Generator<Term> {
  const tokens = tokensOf(text, hasDecimalCommas);
  const ahead: (Token | undefined)[] = [];
  const peek = (index: number) => {
    while (ahead.length <= index) ahead.push(tokens.next().value as Token | undefined);
    return ahead[index];
  };
  const isSuffix = (token?: Token) => token?.digits === '' && token.gap === '' && !'XY'.includes(token.mark);

  // Once a line has put a letter first, a letter belongs to the number after it.
  for (let leadsWithLetters = false, start; (start = peek(0));) {
    if (start.gap === '\n' || start.gap === ';') leadsWithLetters = false;
    const letters: string[] = [];
    while (peek(0)?.digits === '' && letters.length < 2) letters.push(ahead.shift()!.mark);
    const first = peek(0);
    if (!first?.digits) throw unreadable(text, start.offset, 'a letter stands without its number');
    const hasHemisphere = letters.some((letter) => !'XY'.includes(letter));
    leadsWithLetters ||= hasHemisphere;

    let count = 1;
    for (let last = first, next; count < 3 && (next = peek(count))?.digits && next.gap === ''; last = next, count++) {
      const isMarked =
        last.mark === ':'
          ? next.mark === ':' || !next.mark
          : last.mark === MARKS[count - 1] && next.mark === MARKS[count];
      const endsInLetter =
        !leadsWithLetters &&
        (isSuffix(peek(count + 1)) || (count === 1 && !last.mark && !peek(2)?.mark && isSuffix(peek(3))));
      const isUnmarked = last.mark
        ? MARKS.includes(last.mark) && (!next.isSpaced || endsInLetter)
        : hasHemisphere || endsInLetter;
      const canGoOn = !last.digits.includes('.') && first.digits.length <= 4 && !/^\d{4}/.test(first.digits);
      if (!isMarked && !(isUnmarked && !next.mark && canGoOn)) break;
    }
    const parts = ahead.splice(0, count) as Token[];
    const next = peek(0);
    const repeatsPrefix = letters.includes(next?.mark ?? '') && !next?.isSpaced;
    if (isSuffix(next) && (!leadsWithLetters || repeatsPrefix)) letters.push(ahead.shift()!.mark);
    yield termOf(text, start, parts, letters);
  }
}

function termOf(text: string, { gap, offset }: Token, parts: Token[], letters: string[]): Term {
  const fail = (cause: string) => unreadable(text, offset, cause);
  const [{ digits, mark }] = parts;
  if (letters.length === 0 && mark !== '°' && mark !== ':') {
    if (!mark) return { kind: 'number', value: Number(digits), gap, offset };
    if (MARKS.includes(mark)) throw fail('minutes or seconds stand without their degrees');
    if (/^-?[1-9]\d?\.\d{3}$/.test(digits) && !text.startsWith(digits, offset)) throw fail('the comma reads two ways');
    return { kind: 'height', value: toMetres(Number(digits), qualifiersOf(mark)!.unit!), gap, offset };
  }

  const axes = new Set(letters.map((letter) => Number('NSY'.includes(letter))));
  const [axis] = axes;
  const isSigned = /^[+-]/.test(digits);
  if (axes.size > 1 || !['', '°', ':'].includes(mark)) throw fail('the letters and marks do not make an angle');
  if (isSigned && /[NSEW]/.test(letters.join(''))) throw fail('an angle has both a sign and a letter');

  // Packed, as in 390600N: the degrees take what the pairs of minutes and seconds leave.
  const isPacked = parts.length === 1 && !mark && /[NSEW]/.test(letters.join('')) && /^\d{4}/.test(digits);
  const packed =
    isPacked && (axis ? /^(\d\d)(\d\d)(\d\d)?(\.\d+)?$/ : /^(\d{2,3}?)(\d\d)(\d\d)?(\.\d+)?$/).exec(digits);
  const numbers = packed ? packed.slice(1, 4).filter(Boolean) : parts.map((part) => part.digits);
  if (packed) numbers[numbers.length - 1] += packed[4] ?? '';
  const isWrong = (number: string, i: number) =>
    (i < numbers.length - 1 && number.includes('.')) || (i > 0 && (/^[+-]/.test(number) || Number(number) > 60));
  if (numbers.some(isWrong)) throw fail('minutes and seconds run from 0 to 60, and only the last may have decimals');

  const degrees = numbers.reduce((sum, number, i) => sum + Math.abs(Number(number)) / 60 ** i, 0);
  const isNegative = digits.startsWith('-') || /[SW]/.test(letters.join(''));
  const spacedParts = mark || packed ? undefined : parts.length;
  return { kind: 'angle', value: isNegative ? -degrees : degrees, axis, spacedParts, gap, offset };
}
