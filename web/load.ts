import { checkOptions } from './check.js';
import type { Engine } from './core/engine.js';
import { findHost } from './core/host.js';
import { parts } from './core/parts.js';
import { ThreadedEngine } from './core/threads.js';
import { PlainEngine } from './core/workers.js';
import { GridError, messageOf, shown } from './error.js';
import { Grid } from './grid.js';

export interface GridOptions {
  /** The most workers to run. Default: one fewer than there are cores, from 1 to 4. */
  threads?: number;
  /** Default: `'pthreads'` in Node and on cross-origin isolated pages, else `'worker'`. */
  threading?: 'pthreads' | 'worker';
}

const MOST_THREADS = 64;

/** Starts the module and its first worker. It finds its own files, and picks the build that can run here. */
export async function loadGrid(options: GridOptions = {}): Promise<Grid> {
  checkOptions(options);
  const host = await findHost();
  const { threads = Math.max(1, Math.min(host.cores - 1, 4)), threading = host.sharesMemory ? 'pthreads' : 'worker' } =
    options;
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw new GridError('invalid-option', `threads is ${shown(threads)}, and must be from 1 to ${MOST_THREADS}.`);
  }
  if (threading !== 'pthreads' && threading !== 'worker') {
    throw new GridError('invalid-option', `threading is ${shown(threading)}, and must be 'pthreads' or 'worker'.`);
  }
  if (threading === 'pthreads' && !host.sharesMemory) {
    throw new GridError('not-isolated', "threading: 'pthreads' needs a cross-origin isolated page. Leave it out.");
  }

  let engine: Engine | undefined;
  try {
    if (threading === 'pthreads') {
      await (engine = new ThreadedEngine()).start((await parts.pthreads()).default, host, threads);
    } else {
      await (engine = new PlainEngine()).start((await parts.worker()).default, host, threads);
    }
    return new Grid(engine, threading);
  } catch (cause) {
    const error = new GridError('load-failed', `The grid could not start: ${messageOf(cause)}`, { cause });
    engine?.stop(error);
    throw error;
  }
}
