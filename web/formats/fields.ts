// The members of a file's objects, found by what their names mean. The features of a file share few sets of keys, so
// names are matched once for each set.

import { GridError, shown } from '../error.js';
import { memoized } from './memo.js';

export { isObject } from '../check.js';

export type JsonObject = Record<string, unknown>;

/** Exports from tables write an empty cell as null or as an empty string. */
export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** A word without what varies in its spelling: letter case, full-width forms, spaces, brackets and punctuation. */
export const folded = /* @__PURE__ */ memoized((word) =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.,:*/()[\]【】-]/g, ''),
);

let meanings = 0;

/** The names that stand for one thing: a pattern over whole folded names, or a test of names as they are spelt. */
export class Meaning {
  readonly index = meanings++;
  readonly matches: (name: string) => boolean;

  constructor(names: string | ((name: string) => boolean)) {
    const pattern = typeof names === 'string' ? new RegExp(`^(?:${names})$`) : undefined;
    this.matches = typeof names === 'string' ? (name) => pattern!.test(folded(name)) : names;
  }
}

/** A node in the tree of all sequences of keys seen. */
class KeySet {
  /** For each meaning asked for so far, the keys that have it. */
  readonly keysByMeaning: (string[] | undefined)[] = [];
  #children?: Map<string, KeySet>;
  #lastKey?: string;
  #lastChild?: KeySet;

  with(key: string): KeySet {
    if (key === this.#lastKey) return this.#lastChild!;
    let child = (this.#children ??= new Map<string, KeySet>()).get(key);
    if (!child) {
      this.#children.set(key, (child = new KeySet()));
      keySetCount++;
    }
    this.#lastKey = key;
    return (this.#lastChild = child);
  }
}

const MOST_KEY_SETS = 16_384;
let keySetCount = 0;
let noKeys = /* @__PURE__ */ new KeySet();

function keySetOf(object: JsonObject): KeySet {
  if (keySetCount > MOST_KEY_SETS) [noKeys, keySetCount] = [new KeySet(), 0];
  let keySet = noKeys;
  for (const key in object) keySet = keySet.with(key);
  return keySet;
}

/** A value, with its name as the file spells it, for messages. */
export interface Field {
  name: string;
  value: unknown;
}

export function described({ name, value }: Field): string {
  return `${name} (${shown(value)})`;
}

/** The members of an object. Those that are blank count as absent. */
export class Fields {
  readonly #known: (string[] | undefined)[];

  constructor(readonly object: JsonObject) {
    this.#known = keySetOf(object).keysByMeaning;
  }

  get names(): string[] {
    return Object.keys(this.object).filter((name) => !isBlank(this.object[name]));
  }

  /** Blank or not. */
  keys(meaning: Meaning): string[] {
    return this.#known[meaning.index] ?? this.#match(meaning);
  }

  all(meaning: Meaning): Field[] {
    const fields = this.keys(meaning).map((name) => ({ name, value: this.object[name] }));
    return fields.filter(({ value }) => !isBlank(value));
  }

  /** For values where any match will do. */
  first(meaning: Meaning): Field | undefined {
    const names = this.keys(meaning);
    for (let i = 0; i < names.length; i++) {
      const value = this.object[names[i]];
      if (!isBlank(value)) return { name: names[i], value };
    }
    return undefined;
  }

  /** For values that must be right: if two matches differ, it throws an error with `code`. */
  only(meaning: Meaning, code: string): Field | undefined {
    const { length } = this.keys(meaning);
    return length === 0 ? undefined : length === 1 ? this.first(meaning) : agreed(this.all(meaning), code);
  }

  #match({ index, matches }: Meaning): string[] {
    return (this.#known[index] = Object.keys(this.object).filter(matches));
  }
}

function agreed([field, ...others]: Field[], code: string): Field | undefined {
  const rival = others.find(({ value }) => spelling(value) !== spelling(field.value));
  if (rival) throw disagreement(field, rival, code);
  return field;
}

export function disagreement(field: Field, rival: Field, code: string): GridError {
  const cure = 'Remove one, or return the right value from a zone function.';
  return new GridError(code, `The properties ${described(field)} and ${described(rival)} disagree. ${cure}`, {
    problem: 'disagreement',
    ...field,
    other: rival,
  });
}

/** Equal for values that differ only in letter case or width, or in being text. */
export function spelling(value: unknown): string {
  return (typeof value === 'object' ? JSON.stringify(value) : `${value as string}`)
    .normalize('NFKC')
    .trim()
    .toLowerCase();
}
