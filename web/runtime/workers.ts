import type { GridError } from '../error.js';
import { Engine } from './engine.js';
import { type Host, spawn, type Thread } from './host.js';
import { compile, instantiate } from './module.js';
import type { Build, PlainNative } from './native.js';
import { waitAtMost } from './patience.js';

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
  /** While it has jobs, ends the wait for its next word. */
  stopWaiting?: () => void;
}

/** Enough that a worker never waits for the main thread, and few enough that priorities still count. */
const JOBS_IN_HAND = 3;
const MOST_DEATHS_IN_A_ROW = 3;
/** A browser fires no event for a worker that is ended from outside, so one that is silent for this long is dead. */
const FIRST_PATIENCE_MS = 4000;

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
  /** It doubles whenever it runs out, so that on a slow machine a long job still gets done. */
  #patience = FIRST_PATIENCE_MS;

  async start(build: Build<PlainNative>, host: Host, threads: number): Promise<void> {
    const module = await compile(build.wasm);
    this.native = await instantiate(build.create, module, this.fuse);
    // The start may have been given up meanwhile.
    if (this.failure) throw this.failure;
    this.#most = threads;
    this.#spawn = () => {
      const thread = this.enlist(spawn(host, build.workerScript, 'beidou-grid'));
      thread.postMessage({ module } satisfies Request);
      return thread;
    };
    this.#hire();
    await this.progress();
    this.hasStarted = true;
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

  protected override fail(reason: GridError): void {
    super.fail(reason);
    for (const hand of this.#hands) this.#release(hand);
  }

  #feed(hand: Hand): void {
    const request = this.native.requestFor(hand.id);
    if (!request) return;
    const spare = this.#spares.pop();
    if (hand.running++ === 0) this.#watch(hand);
    hand.thread.postMessage({ request, spare } satisfies Request, spare ? [request.buffer, spare] : [request.buffer]);
  }

  /** Starts the wait for a hand's next word anew, or ends it if none is due. */
  #watch(hand: Hand): void {
    hand.stopWaiting?.();
    if (hand.running === 0) return;
    hand.stopWaiting = waitAtMost(this.#patience, () => {
      this.#patience *= 2;
      this.#replace(hand, 'It no longer answered.');
    });
  }

  #hire(): Hand {
    const hand = { id: this.#hired++, thread: this.#spawn(), running: 0, allocatedBytes: 0 };
    this.#hands.add(hand);
    hand.thread.onmessage = (data) => this.#receive(hand, data as Reply);
    hand.thread.ondeath = (cause) => this.#replace(hand, cause);
    return hand;
  }

  #receive(hand: Hand, { reply, instanceBytes, allocatedBytes }: Reply): void {
    hand.allocatedBytes = allocatedBytes;
    if (reply) {
      hand.running--;
      this.#deaths = 0;
      this.native.receiveReply(hand.id, reply, instanceBytes);
      this.#spares.push(reply.buffer);
    }
    this.#watch(hand);
    this.dispatch();
    this.wake();
  }

  #replace(hand: Hand, cause?: string): void {
    this.#release(hand);
    this.native.loseWorker(hand.id);
    if (!this.hasStarted || ++this.#deaths >= MOST_DEATHS_IN_A_ROW * this.#most) return this.lose(cause);
    this.#hire();
    this.dispatch();
    // A job may have ended just now, for want of memory.
    this.wake();
  }

  #release(hand: Hand): void {
    hand.stopWaiting?.();
    this.dismiss(hand.thread);
    this.#hands.delete(hand);
  }
}
