// The demo's state is a few values that know who reads them.

export interface Signal<T> {
  (): T;
  set(value: T): void;
}

let running: (() => void) | undefined;

export function signal<T>(value: T): Signal<T> {
  const readers = new Set<() => void>();
  const get = () => {
    if (running) readers.add(running);
    return value;
  };
  const set = (next: T) => {
    if (Object.is(next, value)) return;
    value = next;
    for (const reader of [...readers]) reader();
  };
  return Object.assign(get, { set });
}

/** Runs `action` now, and again whenever a signal that it has read changes. The `stale` signal aborts just before. */
export function effect(action: (stale: AbortSignal) => void): void {
  let last: AbortController | undefined;
  const run = () => {
    last?.abort();
    last = new AbortController();
    const outer = running;
    running = run;
    try {
      action(last.signal);
    } finally {
      running = outer;
    }
  };
  run();
}
