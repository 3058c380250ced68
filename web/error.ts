import type { ErrorDetails } from './api/errors.js';
import type { SkippedFeature } from './api/files.js';

/** Everything that the package throws or rejects with. `code` is stable; docs/api.md lists the codes. */
export class GridError extends Error {
  /** `'AbortError'` if the code is `'aborted'`, as with the platform's own calls. */
  override name = 'GridError';
  /** If `load` refused a file for its features, all of those. */
  declare readonly features?: readonly SkippedFeature[];
  /** The values in the message, by name, for an application that words its own. */
  readonly details: Readonly<ErrorDetails>;

  constructor(
    readonly code: string,
    message: string,
    { cause, ...details }: ErrorOptions & ErrorDetails = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.details = details;
  }
}

/** An error of the module's, as the arguments that make it a `GridError`. */
export type Refusal = [code: string, message: string, details: ErrorDetails];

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

/** Refuses an argument or a field. `needs` is as in "a number". */
export function badValue(name: string, value: unknown, needs: string, code = 'invalid-option'): GridError {
  return new GridError(code, `${name} is ${shown(value)}, and must be ${needs}.`, {
    problem: 'bad-value',
    name,
    value,
  });
}

export function tooMany(what: string, count: number, limit: number): GridError {
  return new GridError('too-large', `There are ${count} ${what}. The limit is ${limit}.`, { what, count, limit });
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
