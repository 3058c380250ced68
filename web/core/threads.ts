import { Engine, workerLost } from './engine.js';
import type { Host, Thread } from './host.js';
import { compile, instantiate } from './module.js';
import type { Build, ThreadedNative } from './native.js';

/** The `pthreads` build. Its threads take their jobs from shared memory. */
export class ThreadedEngine extends Engine {
  override native!: ThreadedNative;

  async start(build: Build<ThreadedNative>, host: Host, threads: number): Promise<void> {
    const spawn = (): Thread => this.#standIn(this.enlist(host.spawn(build.workerScript, 'em-pthread')));
    this.native = await instantiate(build.create, await compile(build.wasm), {
      Worker: function () {
        return spawn();
      },
    });
    this.native.startThreads(threads);
    await this.progress();
  }

  /** What Emscripten gets for a worker. We keep our own messages, and its death, to ourselves. */
  #standIn(thread: Thread): Thread {
    const standIn: Thread = {
      onmessage: null,
      onerror: null,
      postMessage: (message, transfer) => thread.postMessage(message, transfer),
      terminate: () => this.dismiss(thread),
    };
    thread.onmessage = (event) => (event.data === 'wake' ? this.wake() : standIn.onmessage?.(event));
    // It cannot be replaced: it may have died holding a lock.
    thread.onerror = (event) => this.stop(workerLost(event.message));
    return standIn;
  }
}
