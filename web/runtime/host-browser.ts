import type { Host, Thread } from './host.js';

function start(script: string, name: string): Thread {
  // A Blob, since a worker cannot start from another origin, and so that there is no file to find.
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  let worker: Worker;
  try {
    worker = new Worker(url, { name });
  } catch (error) {
    URL.revokeObjectURL(url);
    throw error;
  }
  const thread: Thread = {
    postMessage: (message, transfer = []) => worker.postMessage(message, transfer),
    terminate() {
      thread.onmessage = thread.ondeath = undefined;
      worker.terminate();
      // No sooner: some browsers read the Blob only after the constructor has returned.
      URL.revokeObjectURL(url);
    },
  };
  worker.onmessage = ({ data }) => thread.onmessage?.(data);
  worker.onmessageerror = () => thread.ondeath?.('Its message could not be read.');
  worker.onerror = (event) => {
    // We recover from it or report it, so it is kept out of the page's own error handler.
    event.preventDefault();
    thread.ondeath?.(event.message || undefined);
  };
  return thread;
}

/**
 * A browser fires no event for a worker that is ended from outside, and a busy pthread cannot be asked. So it takes a
 * Web Lock for life, and we queue for that. Its messages wait until it says whether it has the lock.
 */
function startWatched(script: string, name: string): Thread {
  const lock = `beidou-grid ${crypto.randomUUID()}`;
  const prelude = `navigator.locks.request('${lock}', () => new Promise(() => postMessage('locked')))
    .catch(() => postMessage('unlocked'));`;
  const worker = start(prelude + script, name);
  let held: Parameters<Thread['postMessage']>[] | undefined = [];
  const thread: Thread = {
    postMessage: (...message) => (held ? void held.push(message) : worker.postMessage(...message)),
    terminate: () => worker.terminate(),
  };
  worker.ondeath = (cause) => thread.ondeath?.(cause);
  worker.onmessage = (data) => {
    if (!held) return thread.onmessage?.(data);
    if (data === 'locked') navigator.locks.request(lock, () => worker.ondeath?.('It was ended.')).catch(() => {});
    for (const message of held) worker.postMessage(...message);
    held = undefined;
  };
  return thread;
}

export const browserHost = (): Host => ({
  cores: navigator.hardwareConcurrency || 2,
  // Without isolation, shared memory can be made but never sent, and the threads would wait for ever.
  // WebKit can be isolated and still have none.
  sharesMemory: globalThis.crossOriginIsolated && 'SharedArrayBuffer' in globalThis,
  spawn: (script, name) => (name === 'em-pthread' && 'locks' in navigator ? startWatched : start)(script, name),
});
