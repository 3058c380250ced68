import { Engine, workerLost } from './engine.js';
import type { Host, Thread } from './host.js';
import { compile, instantiate } from './module.js';
import type { Build, PlainNative } from './native.js';

export type Request = { module: WebAssembly.Module } | { request: Uint8Array; spare?: ArrayBuffer };

/** A worker first says that it has started, with no `reply`. */
export interface Reply {
  reply?: Uint8Array<ArrayBuffer>;
  instanceBytes: number;
  allocatedBytes: number;
}

interface Hand {
  id: number;
  thread: Thread;
  running: number;
  allocatedBytes: number;
}

/** Enough that a worker never waits for the main thread, and few enough that priorities still count. */
const JOBS_IN_HAND = 3;
const MOST_DEATHS_IN_A_ROW = 3;

/** The `worker` build. Each plain Worker has its own instance of the module, and this carries their messages. */
export class PlainEngine extends Engine {
  override native!: PlainNative;
  readonly #hands = new Set<Hand>();
  /** Buffers that replies came in, to be sent back for the next ones. */
  readonly #spares: ArrayBuffer[] = [];
  #spawn!: () => Thread;
  #most = 1;
  #hired = 0;
  #deaths = 0;

  async start(build: Build<PlainNative>, host: Host, threads: number): Promise<void> {
    const module = await compile(build.wasm);
    this.native = await instantiate(build.create, module);
    this.#most = threads;
    this.#spawn = () => {
      const thread = this.enlist(host.spawn(build.workerScript, 'beidou-grid'));
      thread.postMessage({ module } satisfies Request);
      return thread;
    };
    this.#hire();
    await this.progress();
  }

  override get allocatedBytes(): number {
    return [...this.#hands].reduce((sum, hand) => sum + hand.allocatedBytes, super.allocatedBytes);
  }

  override dispatch(): void {
    if (this.failure) return;
    for (let depth = 1; depth <= JOBS_IN_HAND; depth++) {
      for (const hand of this.#hands) if (hand.running < depth) this.#feed(hand);
      if (this.native.waitingJobs() === 0) return;
      if (this.#hands.size < this.#most) this.#feed(this.#hire());
    }
  }

  #feed(hand: Hand): void {
    const request = this.native.requestFor(hand.id);
    if (!request) return;
    const spare = this.#spares.pop();
    hand.running++;
    hand.thread.postMessage({ request, spare } satisfies Request, spare ? [request.buffer, spare] : [request.buffer]);
  }

  #hire(): Hand {
    const hand = { id: this.#hired++, thread: this.#spawn(), running: 0, allocatedBytes: 0 };
    this.#hands.add(hand);
    hand.thread.onmessage = ({ data }) => this.#receive(hand, data as Reply);
    hand.thread.onerror = (event) => {
      // In a browser, this keeps a fault that we recover from out of the page's own error handler.
      (event as Partial<Event>).preventDefault?.();
      this.#replace(hand, event.message);
    };
    return hand;
  }

  #receive(hand: Hand, { reply, instanceBytes, allocatedBytes }: Reply): void {
    hand.allocatedBytes = allocatedBytes;
    if (reply) {
      hand.running--;
      this.#deaths = 0;
      this.native.receiveReply(hand.id, reply, instanceBytes);
      this.#spares.push(reply.buffer);
      this.dispatch();
    }
    this.wake();
  }

  #replace(hand: Hand, cause?: string): void {
    this.dismiss(hand.thread);
    this.#hands.delete(hand);
    this.native.loseWorker(hand.id);
    if (++this.#deaths >= MOST_DEATHS_IN_A_ROW * this.#most) return this.stop(workerLost(cause));
    this.#hire();
    this.dispatch();
  }
}
