import type { SkippedFeature } from './api/files.js';

/** Everything that the package throws or rejects with. `code` is stable; docs/api.md lists the codes. */
export class GridError extends Error {
  /** `'AbortError'` if the code is `'aborted'`, as with the platform's own calls. */
  override name = 'GridError';
  /** If `load` refused a file for its features, all of those. */
  declare readonly features?: readonly SkippedFeature[];

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A value as a message shows it, cut short if it is long. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (Array.isArray(value)) {
    const items = value.slice(0, 4).map((item) => (Array.isArray(item) ? '[…]' : shown(item)));
    return `[${items.join(', ')}${value.length > 4 ? ', …' : ''}]`;
  }
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a fault that no caller is waiting for. */
export function reportUncaught(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}
