import { XzReadableStream } from 'xz-decompress';
import { GridError } from '../error.js';
import { crashed, unsupported, whyNotCompiled } from './faults.js';
import type { Factory, Native } from './native.js';
import { nextTask } from './pacer.js';

/** From xz in base64, a piece in each task. */
async function unpack(packed: string): Promise<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const reader = new XzReadableStream(new Blob([bytes]).stream()).getReader();
  const pieces: BlobPart[] = [];
  for (let next; !(next = await reader.read()).done; await nextTask()) pieces.push(next.value as BlobPart);
  return new Blob(pieces).arrayBuffer();
}

export interface Compiled {
  binary: ArrayBuffer;
  module: WebAssembly.Module;
}

export async function compile(packed: string): Promise<Compiled> {
  if (!globalThis.WebAssembly) throw unsupported('WebAssembly');
  try {
    const binary = await unpack(packed);
    return { binary, module: await WebAssembly.compile(binary) };
  } catch (cause) {
    throw whyNotCompiled(cause);
  }
}

/** Once it has blown, nothing enters an instance again: calls throw the reason, and `delete` does nothing. */
export interface Fuse {
  blown?: GridError;
  /** The instance trapped in mid-call, which blew the fuse. */
  onCrash?(error: GridError): void;
}

/** Makes an instance, whose functions and methods throw a `GridError` where the C++ refuses or crashes. */
export async function instantiate<T extends Native>(
  create: Factory<T>,
  module: WebAssembly.Module,
  fuse: Fuse = {},
  settings: object = {},
): Promise<T> {
  const native = await new Promise<T>((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void =>
      void WebAssembly.instantiate(module, imports)
        .then((instance) => done(instance, module))
        .catch(reject);
    create({ ...settings, instantiateWasm }).then(resolve, reject);
  });
  native.refusal = undefined;
  guardAll(native, fuse, native);
  return native;
}

type Bound = ((...args: unknown[]) => unknown) & { argCount?: number; prototype?: { delete?: Bound } };

/** Embind marks the functions that it makes with `argCount`, and puts its classes beside them. */
function guardAll(native: Native, fuse: Fuse, holder: object): void {
  for (const [name, bound] of Object.entries(holder) as [string, Bound | undefined][]) {
    if (typeof bound !== 'function') continue;
    if (bound.prototype?.delete) {
      guardAll(native, fuse, bound.prototype);
      bound.prototype.delete = guardDelete(fuse, bound.prototype.delete);
    } else if (bound.argCount !== undefined) {
      Reflect.set(holder, name, guardCall(native, fuse, bound));
    }
  }
}

function guardCall(native: Native, fuse: Fuse, bound: Bound): Bound {
  return function (this: unknown, ...args) {
    if (fuse.blown) throw fuse.blown;
    let result;
    try {
      result = bound.apply(this, args);
    } catch (error) {
      throw blowIfCrash(fuse, error) ?? error;
    }
    return native.refusal ? throwRefusal(native) : result;
  };
}

/** After a call that has left a `refusal`. */
export function throwRefusal(native: Native): never {
  const refusal = native.refusal!;
  native.refusal = undefined;
  throw new GridError(...refusal);
}

/** Cleaning up goes on, whatever has become of the instance. */
function guardDelete(fuse: Fuse, free: Bound): Bound {
  return function (this: unknown) {
    try {
      if (!fuse.blown) free.call(this);
    } catch (error) {
      if (!blowIfCrash(fuse, error)) throw error;
    }
  };
}

function blowIfCrash(fuse: Fuse, error: unknown): GridError | undefined {
  // Emscripten throws 'unwind' out of a wait, once another thread has trapped.
  if (!(error instanceof WebAssembly.RuntimeError) && error !== 'unwind') return undefined;
  fuse.blown = crashed(error);
  fuse.onCrash?.(fuse.blown);
  return fuse.blown;
}
