// Workers, the same in browsers and in Node.

import type { Worker as NodeWorker } from 'node:worker_threads';

export interface Thread {
  onmessage: ((event: { data: unknown }) => void) | null;
  /** It has died, or could not start. */
  onerror: ((event: { message?: string }) => void) | null;
  postMessage(message: unknown, transfer?: ArrayBuffer[]): void;
  terminate(): void;
  /** Whether it keeps a Node process alive. At first it does not. */
  hold?(held: boolean): void;
}

export interface Host {
  cores: number;
  sharesMemory: boolean;
  spawn(script: string, name: string): Thread;
}

const browser = (): Host => ({
  cores: navigator.hardwareConcurrency,
  // Without isolation, shared memory can be made but never sent, and the threads would wait for ever.
  sharesMemory: globalThis.crossOriginIsolated,
  spawn(script, name) {
    // A Blob, since a worker cannot start from another origin, and so that there is no file to find.
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      return new Worker(url, { name }) as unknown as Thread;
    } finally {
      URL.revokeObjectURL(url);
    }
  },
});

/** As much of a Web Worker's scope as our scripts use. */
const nodePrelude = `{
  const { parentPort, workerData } = require('node:worker_threads');
  Object.assign(globalThis, { self: globalThis, name: workerData, WorkerGlobalScope: class {}, location: { href: '' } });
  globalThis.postMessage = (message, transfer) => parentPort.postMessage(message, transfer);
  parentPort.on('message', (data) => globalThis.onmessage({ data }));
}`;

function adapt(worker: NodeWorker): Thread {
  const thread: Thread = {
    onmessage: null,
    onerror: null,
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
    terminate: () => void worker.terminate(),
    hold: (held) => (held ? worker.ref() : worker.unref()),
  };
  let message = 'It exited.';
  worker.on('message', (data) => thread.onmessage?.({ data }));
  worker.on('error', (error) => (message = error.message));
  worker.on('exit', () => thread.onerror?.({ message }));
  worker.unref();
  return thread;
}

async function node(): Promise<Host> {
  // The name is computed, so that bundlers leave the import alone.
  const builtIn = <T>(name: string) => import(/* webpackIgnore: true */ /* @vite-ignore */ name) as Promise<T>;
  const { Worker } = await builtIn<typeof import('node:worker_threads')>('node:worker_threads');
  const { availableParallelism } = await builtIn<typeof import('node:os')>('node:os');
  return {
    cores: availableParallelism(),
    sharesMemory: true,
    spawn: (script, name) => adapt(new Worker(nodePrelude + script, { eval: true, workerData: name, execArgv: [] })),
  };
}

export async function findHost(): Promise<Host> {
  return typeof Worker === 'undefined' ? node() : browser();
}
