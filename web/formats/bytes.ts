import { GridError, messageOf } from '../error.js';
import { nextTask } from '../runtime/pacer.js';

export type FileContent = string | Blob | ArrayBuffer | ArrayBufferView;

/** Just under the longest string that V8 can hold. */
const MAX_MEGABYTES = 500;
const BYTES_AT_A_TIME = 1 << 20;

export function isFileContent(data: unknown): data is FileContent {
  // Unlike instanceof, the tag also knows what was made in another frame.
  const tag = Object.prototype.toString.call(data);
  return typeof data === 'string' || ArrayBuffer.isView(data) || /^\[object (Blob|File|ArrayBuffer)]$/.test(tag);
}

export function checkSize(bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1e6) return;
  throw new GridError(
    'too-large',
    `The file holds more than ${MAX_MEGABYTES} MB. Split it, or simplify its outlines.`,
    { what: 'bytes', limit: MAX_MEGABYTES * 1e6 },
  );
}

export function damaged(cause: unknown): GridError {
  if (cause instanceof GridError) return cause;
  const message = `The file cannot be read to its end (${messageOf(cause)}). It may be damaged or cut short.`;
  return new GridError('invalid-file', message, { cause, problem: 'broken' });
}

/** Unpacked if they are gzipped. They may be the caller's own. */
export async function bytesOf(content: Exclude<FileContent, string>): Promise<Uint8Array> {
  checkSize('size' in content ? content.size : content.byteLength);
  try {
    const bytes = ArrayBuffer.isView(content)
      ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
      : 'size' in content
        ? await bytesOfBlob(content)
        : new Uint8Array(content);
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? await gunzipped(bytes.slice()) : bytes;
  } catch (cause) {
    throw damaged(cause);
  }
}

/** In slices, since Node copies a blob on the main thread. */
export async function bytesOfBlob(blob: Blob): Promise<Uint8Array> {
  if (blob.size <= BYTES_AT_A_TIME) return new Uint8Array(await blob.arrayBuffer());
  const bytes = new Uint8Array(blob.size);
  for (let at = 0; at < blob.size; at += BYTES_AT_A_TIME) {
    await nextTask();
    bytes.set(new Uint8Array(await blob.slice(at, at + BYTES_AT_A_TIME).arrayBuffer()), at);
  }
  return bytes;
}

/** Fails as soon as the output is too large: a small file can unpack to more than there is memory for. */
async function gunzipped(bytes: BlobPart): Promise<Uint8Array> {
  const chunks: BlobPart[] = [];
  let size = 0;
  const collector = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      size += chunk.length;
      checkSize(size);
      chunks.push(chunk);
    },
  });
  await new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(collector);
  return bytesOfBlob(new Blob(chunks));
}
