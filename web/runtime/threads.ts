import { Engine } from './engine.js';
import { type Host, spawn, type Thread } from './host.js';
import { compile, type Compiled, instantiate } from './module.js';
import type { Build, ThreadedNative } from './native.js';

/** As much of a `Worker` as Emscripten uses. */
interface StandIn extends Pick<Thread, 'postMessage' | 'terminate'> {
  onmessage?: (event: { data: unknown }) => void;
}

/** The `pthreads` build. Its threads take their jobs from shared memory. */
export class ThreadedEngine extends Engine {
  override native!: ThreadedNative;

  async start(build: Build<ThreadedNative>, host: Host, threads: number): Promise<void> {
    const spawnThread = (): StandIn => this.#standIn(this.enlist(spawn(host, build.workerScript, 'em-pthread')));
    this.parts = build.parts;
    this.native = await instantiate(build.create, (await compile(build.wasm)).module, this.fuse, {
      Worker: function () {
        return spawnThread();
      },
    });
    this.native.startThreads(threads);
    await this.progress();
    this.hasStarted = true;
  }

  protected share({ binary }: Compiled): void {
    this.native.sharePart(new Uint8Array(binary));
  }

  /** What Emscripten gets for a worker. We keep our own messages, and its death, to ourselves. */
  #standIn(thread: Thread): StandIn {
    const standIn: StandIn = {
      postMessage: (message, transfer) => thread.postMessage(message, transfer),
      terminate: () => this.dismiss(thread),
    };
    thread.onmessage = (data) => (data === 'wake' ? this.wake() : standIn.onmessage?.({ data }));
    // It cannot be replaced, since it may have died holding a lock. For the same reason the others are left asleep.
    thread.ondeath = (cause) => {
      this.dismiss(thread);
      this.native.closeThreads();
      this.lose(cause);
    };
    return standIn;
  }
}
