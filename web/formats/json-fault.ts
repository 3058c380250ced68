import { GridError, shown } from '../error.js';
import type { Pacer } from '../runtime/pacer.js';
import { headOf, textOf } from './text.js';

const [LINE_FEED, CARRIAGE_RETURN, QUOTE] = [10, 13, 34];

/** Columns count characters: all the bytes of UTF-8 but those that go on from another. */
function* placeOf(bytes: Uint8Array, offset: number): Generator<void, { line: number; column: number }> {
  let [line, column] = [1, 1];
  for (let at = 0; at < offset; at++) {
    const byte = bytes[at];
    if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED)) [line, column] = [line + 1, 1];
    else if (byte >> 6 !== 2) column++;
    if (at % 65_536 === 0) yield;
  }
  return { line, column };
}

function whatElseIs(head: string): string | undefined {
  if (head === '') return 'The file is empty.';
  if (head.slice(0, 4).includes('\0')) {
    return 'The file is binary, UTF-32, or UTF-16 without a byte-order mark. Save it as JSON in UTF-8.';
  }
  const isName = /^[^\n{["]{1,2000}\.(geojson|json|gz)(\?\S*)?$|^https?:\S+$/i.test(head);
  return isName ? `${shown(head)} is the name of a file. Read or fetch the file, and pass its content.` : undefined;
}

/** For a file that is JSON only up to `offset`. */
export async function brokenJson(bytes: Uint8Array, offset: number, pacer: Pacer): Promise<GridError> {
  const other = whatElseIs(headOf(bytes));
  if (other) return new GridError('invalid-file', other, { problem: 'wrong-content' });
  // In GBK, the second byte of a character may pass for a backslash. This throws if the encoding is the cause.
  await pacer.run(textOf(bytes.subarray(0, bytes.lastIndexOf(QUOTE, offset) + 1)));

  const rest = new TextDecoder().decode(bytes.slice(offset, offset + 80)).slice(0, 20);
  const found = rest === '' ? 'it ends too early' : `unexpected ${shown(rest)}`;
  const { line, column } = await pacer.run(placeOf(bytes, offset));
  return new GridError('invalid-file', `The file is not valid JSON at line ${line}, column ${column}: ${found}.`, {
    problem: 'broken',
    format: 'JSON',
    line,
    column,
    value: rest,
  });
}
