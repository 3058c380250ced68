// What a plain Worker runs, after Emscripten's glue.

import { GridError } from '../error.js';
import { instantiate } from './module.js';
import type { Factory, PlainNative } from './native.js';
import type { Reply, Request } from './workers.js';

declare const createModule: Factory<PlainNative>;
declare function postMessage(message: Reply, transfer: ArrayBuffer[]): void;

let native: PlainNative;
let bytesAtStart: number;

async function start(module: WebAssembly.Module): Promise<void> {
  native = await instantiate(createModule, module);
  bytesAtStart = native.allocatedBytes();
  postMessage({ bulkBytes: 0, allocatedBytes: 0 }, []);
}

function serve(request: Uint8Array, spare = new ArrayBuffer(0)): void {
  let reply = new Uint8Array(spare, 0, 0);
  let bulkBytes = 0;
  try {
    native.serve(request, (bulk, rest) => {
      const size = bulk.length + rest.length;
      reply = new Uint8Array(size <= spare.byteLength ? spare : new ArrayBuffer(Math.ceil(1.25 * size)), 0, size);
      reply.set(bulk);
      reply.set(rest, (bulkBytes = bulk.length));
    });
  } catch (error) {
    // An empty reply says that memory ran out.
    if (!(error instanceof GridError) || error.code === 'crashed') throw error;
  }
  // The request goes too, which frees it: a worker that makes so little garbage hardly ever collects it.
  const transfer = [reply.buffer, request.buffer as ArrayBuffer];
  postMessage({ reply, bulkBytes, allocatedBytes: native.allocatedBytes() - bytesAtStart }, transfer);
}

let started: Promise<void>;

self.onmessage = ({ data }: MessageEvent<Request>) => {
  let work;
  if ('module' in data) work = started = start(data.module);
  else if ('part' in data)
    work = started.then(() => new WebAssembly.Instance(data.part, { primary: native.wasmExports }));
  else work = started.then(() => serve(data.request, data.spare));
  // Only an uncaught error, and not a rejection, reaches the main thread.
  work.catch((error: unknown) =>
    setTimeout(() => {
      throw error;
    }),
  );
};
