import type { GridError } from '../error.js';
import { Engine } from './engine.js';
import { type Host, spawn, type Thread } from './host.js';
import { compile, type Compiled, instantiate } from './module.js';
import type { Build, PlainNative } from './native.js';
import { waitAtMost } from './patience.js';

export type Request =
  { module: WebAssembly.Module } | { part: WebAssembly.Module } | { request: Uint8Array; spare?: ArrayBuffer };

/** A worker first says that it has started, with no `reply`. */
export interface Reply {
  reply?: Uint8Array<ArrayBuffer>;
  bulkBytes: number;
  allocatedBytes: number;
}

interface WorkerSlot {
  id: number;
  thread: Thread;
  running: number;
  allocatedBytes: number;
  /** While it has jobs, ends the wait for its next message. */
  stopWaiting?: () => void;
}

/** Enough that a worker never waits for the main thread, and few enough that priorities still count. */
const JOBS_PER_WORKER = 3;
const MOST_DEATHS_IN_A_ROW = 3;
/** A browser fires no event for a worker that is ended from outside, so one that is silent for this long is dead. */
const FIRST_PATIENCE_MS = 4000;

/** The `worker` build. Each plain Worker has its own instance of the module, and this carries their messages. */
export class PlainEngine extends Engine {
  override native!: PlainNative;
  readonly #slots = new Set<WorkerSlot>();
  /** Buffers that replies came in, to be sent back for the next ones. */
  readonly #spares: ArrayBuffer[] = [];
  readonly #sharedParts: WebAssembly.Module[] = [];
  #spawn!: () => Thread;
  #most = 1;
  #spawned = 0;
  #deaths = 0;
  /** It doubles whenever it runs out, so that on a slow machine a long job still gets done. */
  #patience = FIRST_PATIENCE_MS;

  async start(build: Build<PlainNative>, host: Host, threads: number): Promise<void> {
    const { module } = await compile(build.wasm);
    this.parts = build.parts;
    this.native = await instantiate(build.create, module, this.fuse);
    // The start may have been given up meanwhile.
    if (this.failure) throw this.failure;
    this.#most = threads;
    this.#spawn = () => {
      const thread = this.enlist(spawn(host, build.workerScript, 'beidou-grid'));
      thread.postMessage({ module } satisfies Request);
      for (const part of this.#sharedParts) thread.postMessage({ part } satisfies Request);
      return thread;
    };
    this.#addWorker();
    await this.progress();
    this.hasStarted = true;
  }

  override get allocatedBytes(): number {
    return [...this.#slots].reduce((sum, slot) => sum + slot.allocatedBytes, super.allocatedBytes);
  }

  override dispatch(): void {
    if (this.failure) return;
    for (let depth = 1; depth <= JOBS_PER_WORKER; depth++) {
      for (const slot of this.#slots) if (slot.running < depth) this.#feed(slot);
      if (this.native.waitingJobs() === 0) return;
      if (this.#slots.size < this.#most) this.#feed(this.#addWorker());
    }
  }

  protected share({ module: part }: Compiled): void {
    this.#sharedParts.push(part);
    for (const { thread } of this.#slots) thread.postMessage({ part } satisfies Request);
  }

  protected override fail(reason: GridError): void {
    super.fail(reason);
    for (const slot of this.#slots) this.#release(slot);
  }

  #feed(slot: WorkerSlot): void {
    const request = this.native.requestFor(slot.id);
    if (!request) return;
    const spare = this.#spares.pop();
    if (slot.running++ === 0) this.#watch(slot);
    slot.thread.postMessage({ request, spare } satisfies Request, spare ? [request.buffer, spare] : [request.buffer]);
  }

  /** Starts the wait for a worker's next message anew, or ends it if none is due. */
  #watch(slot: WorkerSlot): void {
    slot.stopWaiting?.();
    if (slot.running === 0) return;
    slot.stopWaiting = waitAtMost(this.#patience, () => {
      this.#patience *= 2;
      this.#replace(slot, 'It no longer answered.');
    });
  }

  #addWorker(): WorkerSlot {
    const slot = { id: this.#spawned++, thread: this.#spawn(), running: 0, allocatedBytes: 0 };
    this.#slots.add(slot);
    slot.thread.onmessage = (data) => this.#receive(slot, data as Reply);
    slot.thread.ondeath = (cause) => this.#replace(slot, cause);
    return slot;
  }

  #receive(slot: WorkerSlot, { reply, bulkBytes, allocatedBytes }: Reply): void {
    slot.allocatedBytes = allocatedBytes;
    if (reply) {
      slot.running--;
      this.#deaths = 0;
      this.native.receiveReply(slot.id, reply, bulkBytes);
      this.#spares.push(reply.buffer);
    }
    this.#watch(slot);
    this.dispatch();
    this.wake();
  }

  #replace(slot: WorkerSlot, cause?: string): void {
    this.#release(slot);
    this.native.loseWorker(slot.id);
    if (!this.hasStarted || ++this.#deaths >= MOST_DEATHS_IN_A_ROW * this.#most) return this.lose(cause);
    this.#addWorker();
    this.dispatch();
    // A job may have ended just now, for want of memory.
    this.wake();
  }

  #release(slot: WorkerSlot): void {
    slot.stopWaiting?.();
    this.dismiss(slot.thread);
    this.#slots.delete(slot);
  }
}
