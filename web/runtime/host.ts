// Workers, the same in browsers and in Node.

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
