import { checkOptions } from './check.js';
import type { Engine } from './runtime/engine.js';
import { unsupported } from './runtime/faults.js';
import { browserHost } from './runtime/host-browser.js';
import { nodeHost } from './runtime/host-node.js';
import type { Host } from './runtime/host.js';
import { parts } from './runtime/parts.js';
import { waitAtMost } from './runtime/patience.js';
import { ThreadedEngine } from './runtime/threads.js';
import { PlainEngine } from './runtime/workers.js';
import { badValue, GridError, messageOf } from './error.js';
import { Grid } from './grid.js';

export interface GridOptions {
  /** The most workers to run. Default: one fewer than there are cores, from 1 to 4. */
  threads?: number;
  /** Default: `'pthreads'` in Node and on cross-origin isolated pages where it can start, else `'worker'`. */
  threading?: 'pthreads' | 'worker';
  /** Milliseconds to wait for the download and the first worker, before rejecting. Default 30,000. */
  timeout?: number;
}

const MOST_THREADS = 64;

/** Starts the module and its first worker. It finds its own files, and picks the build that can run here. */
export async function loadGrid(options: GridOptions = {}): Promise<Grid> {
  checkOptions(options, ['threads', 'threading', 'timeout']);
  const host = await findHost();
  const { threads = Math.max(1, Math.min(host.cores - 1, 4)), threading = host.sharesMemory ? 'pthreads' : 'worker' } =
    options;
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw badValue('threads', threads, `from 1 to ${MOST_THREADS}`);
  }
  if (threading !== 'pthreads' && threading !== 'worker') {
    throw badValue('threading', threading, "'pthreads' or 'worker'");
  }
  const { timeout = 30_000 } = options;
  if (typeof timeout !== 'number' || !(timeout > 0)) throw badValue('timeout', timeout, 'a number of milliseconds');
  if (threading === 'pthreads' && !host.sharesMemory) {
    throw new GridError(
      'not-isolated',
      "threading: 'pthreads' needs a cross-origin isolated page with SharedArrayBuffer. Leave it out.",
    );
  }

  try {
    return await start(threading, host, threads, timeout);
  } catch (error) {
    // iOS, for one, can refuse a shared memory that may grow so large.
    if (threading === 'worker' || options.threading || (error as GridError).code === 'timeout') throw error;
    return start('worker', host, threads, timeout);
  }
}

async function findHost(): Promise<Host> {
  const { process, Worker, location } = globalThis as Partial<typeof globalThis>;
  // Electron's pages have Node too, and a test's imitation of a page has no Worker.
  if (process?.versions?.node && !(Worker && location)) return nodeHost();
  if (!Worker) throw unsupported('Worker');
  return browserHost();
}

async function start(threading: 'pthreads' | 'worker', host: Host, threads: number, timeout: number): Promise<Grid> {
  const engine = threading === 'pthreads' ? new ThreadedEngine() : new PlainEngine();
  let stopWaiting!: () => void;
  try {
    await new Promise((resolve, reject) => {
      stopWaiting = waitAtMost(timeout, () => reject(tooSlow(timeout, engine)));
      fetchAndStart(engine, host, threads).then(resolve, reject);
    });
    return new Grid(engine, threading);
  } catch (cause) {
    const message = `The grid could not start: ${messageOf(cause)}`;
    const error = cause instanceof GridError ? cause : new GridError('load-failed', message, { cause });
    engine.stop(error);
    throw error;
  } finally {
    stopWaiting();
  }
}

async function fetchAndStart(engine: ThreadedEngine | PlainEngine, host: Host, threads: number): Promise<void> {
  if (engine instanceof ThreadedEngine) await engine.start((await parts.pthreads()).default, host, threads);
  else await engine.start((await parts.worker()).default, host, threads);
}

function tooSlow(timeout: number, engine: Engine): GridError {
  const cause = engine.native
    ? 'its worker never answered. Check that nothing replaces or blocks Worker'
    : 'its module has not arrived. Check the network and the server';
  return new GridError('timeout', `The grid did not start in ${timeout} ms: ${cause}, or pass a longer timeout.`);
}
