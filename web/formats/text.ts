import { GridError, messageOf } from '../error.js';
import { refuseForeignBytes } from './foreign.js';

type FileContent = string | Blob | ArrayBuffer | ArrayBufferView;

/** Just under the longest string that V8 can hold. */
const MAX_MEGABYTES = 500;

export function isFileContent(data: unknown): data is FileContent {
  // Unlike instanceof, the tag also knows what was made in another frame.
  const tag = Object.prototype.toString.call(data);
  return typeof data === 'string' || ArrayBuffer.isView(data) || /^\[object (Blob|File|ArrayBuffer)]$/.test(tag);
}

/** The text, without its byte-order mark. Bytes are UTF-8, or UTF-16 with a mark, and may be gzipped. */
export async function textOf(content: FileContent): Promise<string> {
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '');
  checkSize('size' in content ? content.size : content.byteLength);
  const bytes = await unpacked(new Blob([content as BlobPart]));
  refuseForeignBytes(bytes);
  return decoded(bytes);
}

function checkSize(bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1e6) return;
  throw new GridError('too-large', `The file holds more than ${MAX_MEGABYTES} MB. Split it, or simplify its outlines.`);
}

async function unpacked(file: Blob): Promise<Uint8Array> {
  try {
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const isGzip = first === 0x1f && second === 0x8b;
    return new Uint8Array(await (isGzip ? await gunzipped(file) : file).arrayBuffer());
  } catch (cause) {
    if (cause instanceof GridError) throw cause;
    const message = `The file cannot be read to its end (${messageOf(cause)}). It may be damaged or cut short.`;
    throw new GridError('invalid-file', message, { cause });
  }
}

/** Fails as soon as the output is too large: a small file can unpack to more than there is memory for. */
async function gunzipped(file: Blob): Promise<Blob> {
  const chunks: BlobPart[] = [];
  let size = 0;
  const collector = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      size += chunk.length;
      checkSize(size);
      chunks.push(chunk);
    },
  });
  await file.stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(collector);
  return new Blob(chunks);
}

function decoded(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'UTF-16LE' : mark === 0xfeff ? 'UTF-16BE' : 'UTF-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    const message =
      `The file is not ${encoding} text. If its encoding is another, such as GBK or Windows-1252, save it as UTF-8, ` +
      `or pass new TextDecoder('gbk').decode(bytes) with the name of that encoding.`;
    throw new GridError('invalid-file', message, { cause });
  }
}
