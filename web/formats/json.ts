import { GridError, shown } from '../error.js';

/** Like `JSON.parse`, but its errors say what the text is instead, or where it breaks. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new GridError('invalid-file', faultOf(text), { cause });
  }
}

function faultOf(text: string): string {
  if (text.trim() === '') return 'The file is empty.';
  if (text.slice(0, 4).includes('\0')) {
    return 'The file is binary, UTF-32, or UTF-16 without a byte-order mark. Save it as JSON in UTF-8.';
  }
  if (/^[^\n{["]{1,2000}\.(geojson|json|gz)(\?\S*)?$|^https?:\S+$/i.test(text)) {
    return `${shown(text)} is the name of a file. Read or fetch the file, and pass its content.`;
  }
  const offset = faultOffset(text);
  const found = offset < text.length ? `unexpected ${shown(text.slice(offset, offset + 20))}` : 'it ends too early';
  return `The file is not valid JSON at ${placeOf(text, offset)}: ${found}.`;
}

function placeOf(text: string, offset: number): string {
  const lineBreak = /\r\n?|\n/g;
  let line = 1;
  let lineStart = 0;
  while (lineBreak.test(text) && lineBreak.lastIndex <= offset) {
    line++;
    lineStart = lineBreak.lastIndex;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}

const SPACE = /[ \t\r\n]*/y;
const STRING = /"[ !#-[\]-\uffff]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[ !#-[\]-\uffff]*)*"/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/** Where the first token that breaks RFC 8259 starts. Engines word this differently, and V8 often leaves it out. */
function faultOffset(text: string): number {
  let offset = 0;
  const skip = (pattern: RegExp) => {
    pattern.lastIndex = offset;
    const found = pattern.test(text);
    if (found) offset = pattern.lastIndex;
    return found;
  };
  const take = (token: RegExp | string) => {
    skip(SPACE);
    if (typeof token !== 'string') return skip(token);
    const found = text[offset] === token;
    if (found) offset++;
    return found;
  };

  // Each turn reads one member or element. A stack stands in for recursion, which deep nesting would overflow.
  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === '}' && !(take(STRING) && take(':'))) return offset;
    const closer = take('{') ? '}' : take('[') ? ']' : undefined;
    if (closer && !take(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !take(STRING) && !take(LITERAL)) return offset;
    while (closers.length > 0 && take(closers.at(-1)!)) closers.pop();
    skip(SPACE);
    if (closers.length === 0 || !take(',')) return offset;
  }
}
