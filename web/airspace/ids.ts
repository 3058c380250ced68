import type { Store } from './store.js';

/** A volume of a file, as far as its id goes. */
export interface Claim {
  /** What it asks for, if anything. */
  id?: string;
  sourceId?: string;
  index: number;
}

/** Gives each volume of one load an id of its own. */
export class Ids {
  /** How many volumes ask for each. No other volume may take one of these. */
  readonly #wanted = new Map<string, number>();
  readonly #given = new Set<string>();
  /** How often each id has had to be varied. */
  readonly #variants = new Map<string, number>();
  /** The group's present zones, by their file's id and their shape. */
  readonly #byShape = new Map<string, string[]>();

  constructor(
    private readonly store: Store,
    private readonly group: string | undefined,
  ) {}

  noteWanted({ id }: Claim): void {
    if (id !== undefined) this.#wanted.set(id, (this.#wanted.get(id) ?? 0) + 1);
  }

  notePresent(id: string): void {
    const entry = this.store.find(id);
    const key = `${entry?.zone.sourceId} ${entry?.recipe.fingerprint}`;
    if (!this.#byShape.get(key)?.push(id)) this.#byShape.set(key, [id]);
  }

  /**
   * The zone of the group that already has this shape. A volume with no unique id is known by its shape alone, so that
   * it stays the same zone when others come and go before it in the file.
   */
  inherit(claim: Claim, fingerprint: string): string | undefined {
    const isUnique = claim.id !== undefined && this.#wanted.get(claim.id) === 1;
    const id = isUnique ? claim.id : this.#byShape.get(`${claim.sourceId} ${fingerprint}`)?.shift();
    if (id === undefined || !this.#isFree(id, claim.id) || !this.hasShape(id, fingerprint)) return undefined;
    this.#given.add(id);
    return id;
  }

  /** What it asks for, or else a variant. */
  assign(claim: Claim): string {
    const base = claim.id ?? `${this.group ?? 'zone'}-${claim.index}`;
    let id = base;
    while (!this.#isFree(id, claim.id)) {
      this.#variants.set(base, (this.#variants.get(base) ?? 1) + 1);
      id = `${base}-${this.#variants.get(base)}`;
    }
    this.#given.add(id);
    return id;
  }

  giveBack(id: string): void {
    this.#given.delete(id);
  }

  isGiven(id: string): boolean {
    return this.#given.has(id);
  }

  hasShape(id: string, fingerprint: string | undefined): boolean {
    return this.store.find(id)?.recipe.fingerprint === fingerprint;
  }

  /** By a zone that this load does not replace. */
  isTaken(id: string): boolean {
    const entry = this.store.find(id);
    return entry !== undefined && (this.group === undefined || entry.zone.group !== this.group);
  }

  #isFree(id: string, wanted: string | undefined): boolean {
    return !this.#given.has(id) && !this.isTaken(id) && (id === wanted || !this.#wanted.has(id));
  }
}
