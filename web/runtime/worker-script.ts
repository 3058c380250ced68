// What a plain Worker runs, after Emscripten's glue.

import { GridError } from '../error.js';
import { instantiate } from './module.js';
import type { Factory, PlainNative } from './native.js';
import type { Reply, Request } from './workers.js';

declare const createModule: Factory<PlainNative>;
declare function postMessage(message: Reply, transfer: ArrayBuffer[]): void;

async function start(module: WebAssembly.Module): Promise<(request: Uint8Array, spare?: ArrayBuffer) => void> {
  const native = await instantiate(createModule, module);
  const atStart = native.allocatedBytes();
  postMessage({ bulkBytes: 0, allocatedBytes: 0 }, []);

  return (request, spare = new ArrayBuffer(0)) => {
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
    postMessage({ reply, bulkBytes, allocatedBytes: native.allocatedBytes() - atStart }, [reply.buffer]);
  };
}

let started: ReturnType<typeof start>;

self.onmessage = ({ data }: MessageEvent<Request>) => {
  const work =
    'module' in data ? (started = start(data.module)) : started.then((serve) => serve(data.request, data.spare));
  // Only an uncaught error, and not a rejection, reaches the main thread.
  work.catch((error: unknown) =>
    setTimeout(() => {
      throw error;
    }),
  );
};
