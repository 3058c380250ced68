// The ways in which the module fails to start or stops, each with its cause and its cure.

import { GridError, messageOf } from '../error.js';

const BROWSERS = 'It needs Chrome 96, Firefox 114, Safari 16.4 or Node 20, or a later one.';
const POLICY = "Add 'wasm-unsafe-eval' to the policy's script-src, and blob: to its worker-src.";

export function unsupported(feature: string): GridError {
  return new GridError('unsupported', `The grid cannot run here: ${feature} is missing or turned off. ${BROWSERS}`);
}

export function blocked(what: string, cause?: unknown): GridError {
  return new GridError('blocked', `${what}, which points to the content security policy. ${POLICY}`, { cause });
}

/** Browsers say little of why a script did not load, so this names each likely cause. */
export function missingFile(cause: unknown): never {
  const cure =
    "Serve all of the package's dist/ folder, or all that your bundler made. Check that the server sends that file " +
    'as JavaScript, and not index.html in its place, and that a content security policy has it in script-src.';
  throw new GridError('missing-file', `A file of the grid did not load (${messageOf(cause)}). ${cure}`, { cause });
}

export function workerLost(cause = 'It gave no reason.'): GridError {
  const message = `A worker stopped, and no more tiles can be made. Call loadGrid() again. ${cause}`;
  return new GridError('worker-lost', message);
}

export function crashed(cause: unknown): GridError {
  const message = `The module crashed, or waited for a thread that had died. Call loadGrid() again. ${messageOf(cause)}`;
  return new GridError('crashed', message, { cause });
}

/** Why a binary did not compile, found by trying the smallest module with each thing that ours needs. */
export function whyNotCompiled(cause: unknown): unknown {
  const moduleOf = (...sections: number[]) => Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, ...sections);
  try {
    new WebAssembly.Module(moduleOf());
  } catch {
    return blocked('WebAssembly may not be compiled here', cause);
  }
  // (type (func (param v128))), and (type (func)) (tag (type 0))
  if (!WebAssembly.validate(moduleOf(1, 5, 1, 96, 1, 123, 0))) return unsupported('WebAssembly SIMD');
  if (!WebAssembly.validate(moduleOf(1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0))) {
    return unsupported('WebAssembly exception handling');
  }
  return cause;
}
