import { GridError, shown } from '../error.js';
import { LongText, type Text, whole } from './long-text.js';
import type { Work } from './work.js';

const BYTES_AT_A_TIME = 1 << 18;
const HEAD_LENGTH = 65_536;

export function isEncoding(label: unknown): label is string {
  try {
    return typeof label === 'string' && Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export function checkEncoding(encoding: unknown): void {
  if (encoding === undefined || isEncoding(encoding)) return;
  const message = `The option encoding is ${shown(encoding)}, but must be a label of TextDecoder, such as 'gbk'.`;
  throw new GridError('invalid-option', message, { problem: 'bad-value', name: 'encoding', value: encoding });
}

/** That of a byte-order mark. */
export function markedEncoding([first, second]: Uint8Array): string | undefined {
  return first === 0xff && second === 0xfe ? 'UTF-16LE' : first === 0xfe && second === 0xff ? 'UTF-16BE' : undefined;
}

/** The start of a file, good enough to tell its format by. */
export function headOf(content: string | Uint8Array): string {
  if (typeof content === 'string') return content.slice(0, HEAD_LENGTH).trimStart();
  return new TextDecoder(markedEncoding(content)).decode(content.subarray(0, HEAD_LENGTH)).trimStart();
}

/** Runs `read` for the first of the encodings in which it meets no invalid bytes. */
export function* inEncoding<T>(encodings: (string | undefined)[], read: (encoding: string) => Work<T>): Work<T> {
  const labels = [...new Set(encodings)].filter((label) => label !== undefined);
  let cause: unknown;
  for (const label of labels) {
    try {
      return yield* read(label);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      cause = error;
    }
  }
  throw notText(labels, cause);
}

export function notText(encodings: string[], cause: unknown): GridError {
  const cure = `If it is GBK, as many Chinese files are, pass the option encoding: 'gbk', or else 'windows-1252' or the like.`;
  return new GridError('invalid-file', `The file is not ${encodings.join(' or ')} text. ${cure}`, {
    cause,
    problem: 'encoding',
    encodings,
  });
}

/** Without a byte-order mark. `encoding` is for bytes that name none and are not UTF-8. */
export function* textOf(content: string | Uint8Array, encoding?: string): Work<string> {
  return whole(yield* longTextOf(content, encoding));
}

/** As `textOf`, in pieces. */
export function* longTextOf(content: string | Uint8Array, encoding?: string): Work<Text> {
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '');
  const marked = markedEncoding(content);
  const declared = /^<\?xml [^>]*encoding\s*=\s*["']([\w-]+)/.exec(headOf(content.subarray(0, 200)))?.[1];
  // An editor that saves in another encoding leaves the declaration as it was.
  const named = isEncoding(declared) && !/^utf/i.test(declared) ? declared : undefined;
  return yield* inEncoding(marked ? [marked] : ['UTF-8', named, encoding], function* (label) {
    const decoder = new TextDecoder(label, { fatal: true });
    const text = new LongText();
    for (let start = 0; start < content.length; start += BYTES_AT_A_TIME) {
      text.append(decoder.decode(content.subarray(start, start + BYTES_AT_A_TIME), { stream: true }));
      yield;
    }
    text.append(decoder.decode());
    return text;
  });
}

/** Each line, without its break, and its number from 1. */
export function* linesOf(text: Text): Generator<[line: string, number: number]> {
  const line = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  for (let start = 0, number = 1; start < text.length;) {
    const end = text.indexOf('\n', start + BYTES_AT_A_TIME) + 1 || text.length;
    const piece = text.slice(start, (start = end));
    for (line.lastIndex = 0; line.lastIndex < piece.length; number++) yield [line.exec(piece)![1], number];
  }
}
