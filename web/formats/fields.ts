import { GridError, shown } from '../error.js';

export { isObject } from '../check.js';

export type JsonObject = Record<string, unknown>;

/** Exports from tables write an empty cell as null or as an empty string. */
export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** A word without what varies in its spelling: letter case, full-width forms, spaces, `_`, `-` and dots. */
export function folded(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]/g, '');
}

/** A value, with its name as the file spells it, for messages. */
export interface Field {
  name: string;
  value: unknown;
}

export function described({ name, value }: Field): string {
  return `${name} (${shown(value)})`;
}

/** The members of an object that are not blank, found by patterns over their folded names. */
export class Fields {
  readonly #fields: (Field & { key: string })[];

  constructor(object: JsonObject) {
    this.#fields = Object.entries(object)
      .filter(([, value]) => !isBlank(value))
      .map(([name, value]) => ({ name, value, key: folded(name) }));
  }

  get names(): string[] {
    return this.#fields.map(({ name }) => name);
  }

  /** For values where any match will do. */
  first(pattern: RegExp): Field | undefined {
    return this.#fields.find(({ key }) => pattern.test(key));
  }

  /** For values that must be right: if two matches differ, it throws an error with `code`. */
  only(pattern: RegExp, code: string): Field | undefined {
    const [field, ...others] = this.#fields.filter(({ key }) => pattern.test(key));
    const rival = others.find(({ value }) => spelling(value) !== spelling(field.value));
    if (!rival) return field;
    const cure = 'Remove one, or return the right value from a zone function.';
    throw new GridError(code, `The properties ${described(field)} and ${described(rival)} disagree. ${cure}`);
  }
}

function spelling(value: unknown): string {
  return (typeof value === 'object' ? JSON.stringify(value) : `${value as string}`).trim().toLowerCase();
}
