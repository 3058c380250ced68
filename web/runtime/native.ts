// What src/bindings gives JavaScript. Each object is freed with `delete`.

import type { Refusal } from '../error.js';

export interface Handle {
  delete(): void;
}

/** A `Task` of src/base/task.h, for `runTask`. */
export interface NativeTask extends Handle {
  advanceFor(milliseconds: number): boolean;
  progress(): number;
}

export type NativeVolume = Handle;

export interface NativeBatch extends NativeTask {
  stage(volume: NativeVolume | null, rgba: ArrayLike<number>, times: number[]): number;
  prefetchGround(): NativeTask;
  release(): boolean;
}

export interface NativeAirspace extends Handle {
  commit(batch: NativeBatch, handles: ArrayLike<number>, sameShapes: number[], removals: number[]): void;
  tidy(): boolean;
  boundsOf(zone: number): Float64Array;
  volumeOf(zone: number): NativeVolume;
  isActive(zone: number, time: number): boolean;
  setVisible(zone: number, visible: boolean): void;
  remove(zone: number): void;
  counter(zone: number, level: number, containment: number): NativeTask & { count(): number };
  stream(zone: number, level: number, containment: number): Handle & { advance(): Float64Array | undefined | null };
}

export interface Native {
  wasmMemory: WebAssembly.Memory;
  wasmExports: WebAssembly.ModuleImports;
  /** Why the last call was refused. */
  refusal?: Refusal;
  allocatedBytes(): number;
  codeStream(
    airspace: NativeAirspace,
    zone: number,
    level: number,
    containment: number,
    compact: boolean,
  ): NativeTask & { take(): Uint8Array };
  createBatch(): NativeBatch;
  createAirspace(): NativeAirspace;
}

export interface ThreadedNative extends Native {
  startThreads(most: number): void;
  sharePart(binary: Uint8Array): void;
  closeThreads(): void;
}

export interface PlainNative extends Native {
  waitingJobs(): number;
  requestFor(worker: number): Uint8Array<ArrayBuffer> | undefined;
  receiveReply(worker: number, reply: Uint8Array, bulkBytes: number): void;
  loseWorker(worker: number): void;
  serve(request: Uint8Array, send: (bulk: Uint8Array, rest: Uint8Array) => void): void;
}

export type Factory<T extends Native> = (settings: object) => Promise<T>;

/** What scripts/split-module.mjs cuts out of the module. To call into one before `Engine.link` is a crash. */
export type PartName = 'reading' | 'computing';

/** One build of the module, as scripts/lib/bundle.mjs packs it. */
export interface Build<T extends Native> {
  create: Factory<T>;
  /** The source of a worker's script. */
  workerScript: string;
  /** The WebAssembly binary, as xz in base64. */
  wasm: string;
  /** Fetches a part, in the same form. */
  parts: Record<PartName, () => Promise<{ default: string }>>;
}
