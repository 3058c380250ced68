import type { NativeTask } from './native.js';
import type { Pacer } from './pacer.js';

export interface TaskContext {
  pacer: Pacer;
  /** Fetches the ground that a task has found missing. */
  heights?: { fetcher: { fetch(pacer: Pacer): Promise<void> } };
  /** Hears what share of the work is done. */
  onProgress?: (share: number) => void;
}

/** Advances a task to its end, in slices on the main thread. The caller still owns it. */
export async function finishTask(task: NativeTask, { pacer, heights, onProgress }: TaskContext): Promise<void> {
  while (!task.advanceFor(pacer.timeLeft)) {
    await heights?.fetcher.fetch(pacer);
    onProgress?.(task.progress());
    await pacer.yieldIfDue();
  }
  onProgress?.(1);
  pacer.check();
}

/** Finishes a task, reads its result, and deletes it whatever happens. */
export async function runTask<T>(task: NativeTask, context: TaskContext, read: () => T | Promise<T>): Promise<T> {
  try {
    await finishTask(task, context);
    return await read();
  } finally {
    task.delete();
  }
}
