import type { SkippedFeature } from '../api/files.js';
import type { ZonesChange } from '../api/zones.js';
import type { FileEntry } from './loaded-entry.js';
import { prefixOf } from './loaded-zones.js';
import type { Entry } from './entry.js';
import type { Store } from './store.js';

const ZONES_AT_A_TIME = 512;

/**
 * Gives each zone of one load an id and a handle, a few at a time, while the store goes on changing.
 * Only one may be at work on a store: it takes any id that is reserved there for one of its own.
 */
export class Ids {
  /** How many zones ask for each. No other may take one of these. */
  readonly #wanted = new Map<string, number>();
  /** The handles of the present zones that are to be replaced. */
  readonly #replaced = new Set<number>();
  /** How often each id has had to be varied. */
  readonly #variants = new Map<string, number>();
  /** The ids that others have added or removed meanwhile. */
  readonly #overtaken = new Set<string>();
  /** The file's ids of the features that were skipped. */
  readonly #skipped: Set<string | undefined>;
  readonly #prefix: string;
  readonly #stopFollowing: () => void;

  constructor(
    private readonly store: Store,
    private readonly group: string | undefined,
    private readonly entries: readonly FileEntry[],
    skipped: readonly SkippedFeature[],
  ) {
    this.#prefix = prefixOf(group);
    this.#skipped = new Set(skipped.map(({ id }) => id));
    this.#stopFollowing = store.follow(({ added, removed }: ZonesChange) => {
      for (const ids of [added, removed]) for (const id of ids) this.#overtaken.add(id);
    });
  }

  *assign(): Generator<void, void> {
    yield* each(this.entries, ({ wantedId }) => {
      if (wantedId !== undefined) this.#wanted.set(wantedId, (this.#wanted.get(wantedId) ?? 0) + 1);
    });
    const present = this.#present();
    if (present.length > 0) yield* this.#inherit(present);
    yield* each(this.entries, (entry) => entry.handle < 0 && this.#name(entry));
  }

  /** Right before the commit. Returns the group's zones that the file no longer has, and those that it cannot judge. */
  settle(): { gone: Entry[]; kept: Entry[] } {
    this.#stopFollowing();
    if (this.#overtaken.size > 0) {
      for (const entry of this.entries) {
        if (!this.#overtaken.has(entry.id)) continue;
        const isLost = this.store.handleOf(entry.id) !== entry.handle;
        if (isLost || (this.store.find(entry.id) && !this.#replaced.has(entry.handle))) this.#name(entry);
      }
    }
    const left = this.#present().filter(({ handle }) => !this.#replaced.has(handle));
    return { gone: left.filter((entry) => !this.#isKept(entry)), kept: left.filter((entry) => this.#isKept(entry)) };
  }

  /** If there is to be no commit. */
  giveUp(): void {
    this.#stopFollowing();
    for (const { id } of this.entries) this.store.unreserve(id);
  }

  #present(): Entry[] {
    return this.group === undefined ? [] : this.store.inGroup(this.group);
  }

  /**
   * Whether a feature that was skipped may be this zone's new version. Among those without an id that cannot be told,
   * so all of them stay, unless that would keep open a space that has been withdrawn.
   */
  #isKept(entry: Entry): boolean {
    if (!this.#skipped.has(entry.sourceId)) return false;
    return entry.sourceId !== undefined || entry.zone.role !== 'keep-in';
  }

  /** A zone with no unique id is known by its shape, so that it stays itself when others come and go before it. */
  *#inherit(present: Entry[]): Generator<void, void> {
    const byShape = new Map<number | undefined, Entry[]>();
    yield* each(
      present.reverse(),
      (old) => byShape.get(old.fingerprint)?.push(old) ?? byShape.set(old.fingerprint, [old]),
    );
    yield* each(this.entries, (entry) => {
      const { wantedId } = entry;
      const twins = byShape.get(entry.fingerprint) ?? [];
      const isUnique = wantedId !== undefined && this.#wanted.get(wantedId) === 1 && !this.#skipped.has(entry.sourceId);
      const old = isUnique ? undefined : takeLast(twins, ({ sourceId }) => sourceId === entry.sourceId);
      if (old && this.store.findHandle(old.handle) && this.#mayTake(old.id, wantedId)) this.#replace(entry, old);
    });
  }

  /** What it asks for, or else a variant. */
  #name(entry: FileEntry): void {
    const { wantedId } = entry;
    const base = wantedId ?? this.#prefix + entry.index;
    if (wantedId === undefined && this.#mayTake(base, wantedId)) {
      const handle = this.store.reserveNumbered(base, this.#prefix, entry.index);
      if (handle !== undefined) {
        entry.id = entry.numberedId = base;
        entry.handle = handle;
        return;
      }
    }
    for (let id = base; ; id = `${base}-${this.#variants.get(base)}`) {
      if (this.#mayTake(id, wantedId) && this.#take(entry, id)) return;
      this.#variants.set(base, (this.#variants.get(base) ?? 1) + 1);
    }
  }

  #mayTake(id: string, wantedId: string | undefined): boolean {
    return id === wantedId || this.#wanted.size === 0 || !this.#wanted.has(id);
  }

  #take(entry: FileEntry, id: string): boolean {
    const handle = this.store.handleOf(id);
    if (handle === undefined) {
      entry.id = id;
      entry.handle = this.store.reserve(id);
      return true;
    }
    const old = this.store.findHandle(handle);
    const isOurs = old && this.group !== undefined && old.group === this.group;
    if (!isOurs || this.#replaced.has(handle) || this.#isKept(old)) return false;
    this.#replace(entry, old);
    return true;
  }

  #replace(entry: FileEntry, { id, handle }: Entry): void {
    entry.id = id;
    entry.handle = handle;
    this.#replaced.add(handle);
  }
}

function* each<T>(items: readonly T[], visit: (item: T) => unknown): Generator<void, void> {
  for (let i = 0; i < items.length; i++) {
    visit(items[i]);
    if (i % ZONES_AT_A_TIME === ZONES_AT_A_TIME - 1) yield;
  }
}

/** Only the last few are looked at, so that a pile of twins costs no more than as many strangers. */
function takeLast<T>(items: T[], matches: (item: T) => boolean): T | undefined {
  for (let i = items.length - 1; i >= Math.max(items.length - 64, 0); i--) {
    if (matches(items[i])) return items.splice(i, 1)[0];
  }
  return undefined;
}
