import { GridError } from '../error.js';
import type { Factory, Native } from './native.js';

export async function compile(packed: string): Promise<WebAssembly.Module> {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (character) => character.charCodeAt(0))]);
  const binary = new Response(gzipped.stream().pipeThrough(new DecompressionStream('gzip')));
  return WebAssembly.compile(await binary.arrayBuffer());
}

/** Makes an instance, whose functions and methods throw a `GridError` where the C++ refuses. */
export async function instantiate<T extends Native>(
  create: Factory<T>,
  module: WebAssembly.Module,
  settings: object = {},
): Promise<T> {
  const native = await new Promise<T>((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void => void WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
    create({ ...settings, instantiateWasm }).then(resolve, reject);
  });
  native.refusal = undefined;
  throwRefusals(native, native);
  return native;
}

/** Embind marks the functions that it makes with `argCount`, and puts its classes beside them. */
function throwRefusals(native: Native, holder: object): void {
  type Bound = ((...args: unknown[]) => unknown) & {
    argCount?: number;
    prototype?: Partial<Record<'delete', unknown>>;
  };
  for (const [name, bound] of Object.entries(holder) as [string, Bound | undefined][]) {
    if (typeof bound !== 'function') continue;
    if (bound.prototype?.delete) {
      throwRefusals(native, bound.prototype);
    } else if (bound.argCount !== undefined) {
      Reflect.set(holder, name, function (this: unknown, ...args: unknown[]): unknown {
        const result = bound.apply(this, args);
        const refusal = native.refusal;
        if (!refusal) return result;
        native.refusal = undefined;
        throw new GridError(...refusal);
      });
    }
  }
}
