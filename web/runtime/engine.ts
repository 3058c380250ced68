import type { GridError } from '../error.js';
import { blocked, missingFile, workerLost } from './faults.js';
import type { Thread } from './host.js';
import { compile, type Compiled, type Fuse } from './module.js';
import type { Build, Native, PartName } from './native.js';
import type { Resource } from './resource.js';

/** The grid, as the things that it makes know it. */
export type EngineOwner = Resource & { readonly engine: Engine };

/** A running module, and the workers that make its tiles. */
export abstract class Engine {
  abstract readonly native: Native;
  /** Why no more tiles will be made. */
  failure?: GridError;
  protected readonly fuse: Fuse = { onCrash: (error) => this.stop(error) };
  /** Whether a worker has ever answered. */
  protected hasStarted = false;
  protected parts!: Build<Native>['parts'];
  /** True once a part is linked. */
  readonly #links: Partial<Record<PartName, Promise<void> | true>> = {};
  readonly #threads = new Set<Thread>();
  readonly #waiters: { resolve(): void; reject(error: GridError): void }[] = [];
  readonly #listeners = new Set<(error: GridError) => void>();

  /** Throws if the module may no longer be entered. Only calls that do not go through Embind need this. */
  checkRunning(): void {
    if (this.fuse.blown) throw this.fuse.blown;
  }

  /** Fetches a part of the module, for this thread and the workers. If it is there already, there is no promise. */
  link(name: PartName): Promise<void> | undefined {
    const link = (this.#links[name] ??= this.#fetchPart(name).catch((error: unknown) => {
      delete this.#links[name];
      throw error;
    }));
    return link === true ? undefined : link;
  }

  async #fetchPart(name: PartName): Promise<void> {
    const part = await compile((await this.parts[name]().catch(missingFile)).default);
    await WebAssembly.instantiate(part.module, { primary: this.native.wasmExports });
    this.checkRunning();
    this.share(part);
    this.#links[name] = true;
  }

  /** Sees to it that each worker has the part before its next job. */
  protected abstract share(part: Compiled): void;

  /** Hands waiting jobs to the workers, where they cannot take them by themselves. */
  dispatch(): void {}

  get allocatedBytes(): number {
    return this.native.allocatedBytes();
  }

  /** Resolves when a worker has next got something done. Only this keeps a Node process alive. */
  progress(): Promise<void> {
    if (this.failure) return Promise.reject(this.failure);
    if (this.#waiters.length === 0) this.#hold(true);
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  /** Makes those who wait for `progress` look again. */
  wake(): void {
    if (this.#waiters.length > 0) this.#hold(false);
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  /** The listener may be called in the midst of anything, so it only takes note. Returns the way to remove it. */
  onFailure(listener: (error: GridError) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Ends the workers, and with them the module: a pthread may be ended with a lock in hand. */
  stop(reason: GridError): void {
    this.fuse.blown ??= reason;
    this.fail(reason);
    for (const thread of this.#threads) this.dismiss(thread);
  }

  /** No more tiles will be made. The main thread's own work, such as codes and queries, goes on. */
  protected fail(reason: GridError): void {
    if (this.failure) return;
    this.failure = reason;
    this.#hold(false);
    for (const waiter of this.#waiters.splice(0)) waiter.reject(reason);
    for (const listener of this.#listeners) listener(reason);
  }

  /** Fails for the death of a worker. */
  protected lose(cause?: string): void {
    this.fail(this.hasStarted ? workerLost(cause) : blocked(`A worker could not start${cause ? ` (${cause})` : ''}`));
  }

  protected enlist(thread: Thread): Thread {
    this.#threads.add(thread);
    thread.hold?.(this.#waiters.length > 0);
    return thread;
  }

  protected dismiss(thread: Thread): void {
    this.#threads.delete(thread);
    thread.terminate();
  }

  #hold(held: boolean): void {
    for (const thread of this.#threads) thread.hold?.(held);
  }
}
