import type { Worker } from 'node:worker_threads';
import type { Host, Thread } from './host.js';

/** As much of a Web Worker's scope as our scripts use. A bare `require` would make tools take this for CommonJS. */
const PRELUDE = `{
  const { parentPort, workerData } = module.require('node:worker_threads');
  Object.assign(globalThis, { self: globalThis, name: workerData, WorkerGlobalScope: class {}, location: { href: '' } });
  globalThis.postMessage = (message, transfer) => parentPort.postMessage(message, transfer);
  parentPort.on('message', (data) => globalThis.onmessage({ data }));
}`;

function adapt(worker: Worker): Thread {
  const thread: Thread = {
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
    terminate() {
      thread.onmessage = thread.ondeath = undefined;
      void worker.terminate();
    },
    hold: (held) => (held ? worker.ref() : worker.unref()),
  };
  let cause = 'It exited.';
  worker.on('message', (data) => thread.onmessage?.(data));
  worker.on('error', (error) => (cause = String(error)));
  worker.on('exit', () => thread.ondeath?.(cause));
  worker.unref();
  return thread;
}

export async function nodeHost(): Promise<Host> {
  // The name is computed, so that bundlers leave the import alone.
  const builtIn = <T>(name: string) => import(/* webpackIgnore: true */ /* @vite-ignore */ name) as Promise<T>;
  const { Worker } = await builtIn<typeof import('node:worker_threads')>('node:worker_threads');
  const { availableParallelism } = await builtIn<typeof import('node:os')>('node:os');
  return {
    cores: availableParallelism(),
    sharesMemory: true,
    spawn: (script, name) => adapt(new Worker(PRELUDE + script, { eval: true, workerData: name, execArgv: [] })),
  };
}
