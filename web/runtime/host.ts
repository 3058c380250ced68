// Workers, the same in browsers and in Node.

import { unsupported } from './faults.js';
import { browserHost } from './host-browser.js';
import { nodeHost } from './host-node.js';

export interface Thread {
  onmessage?: (data: unknown) => void;
  /** It has died, or could not start. */
  ondeath?: (cause?: string) => void;
  postMessage(message: unknown, transfer?: ArrayBuffer[]): void;
  /** Neither handler is called after this. */
  terminate(): void;
  /** Whether it keeps a Node process alive. At first it does not. */
  hold?(held: boolean): void;
}

export interface Host {
  cores: number;
  sharesMemory: boolean;
  /** It may throw, where workers are not allowed. */
  spawn(script: string, name: 'em-pthread' | 'beidou-grid'): Thread;
}

/** As `host.spawn`, but a refusal comes later, as a death: the caller may be in the midst of the module. */
export function spawn(host: Host, ...script: Parameters<Host['spawn']>): Thread {
  try {
    return host.spawn(...script);
  } catch (error) {
    const stillborn: Thread = { postMessage() {}, terminate: () => (stillborn.ondeath = undefined) };
    queueMicrotask(() => stillborn.ondeath?.(String(error)));
    return stillborn;
  }
}

export async function findHost(): Promise<Host> {
  const { process, Worker, location } = globalThis as Partial<typeof globalThis>;
  // Electron's pages have Node too, and a test's imitation of a page has no Worker.
  if (process?.versions?.node && !(Worker && location)) return nodeHost();
  if (!Worker) throw unsupported('Worker');
  return browserHost();
}
