import type { SkippedFeature } from '../api/files.js';
import { inSteps } from '../runtime/steps.js';
import type { FileEntry } from './loaded-entry.js';
import { prefixOf } from './loaded-zones.js';
import type { Entry } from './entry.js';
import type { Store } from './store.js';

/**
 * Gives each zone of one load an id and a handle, a few at a time, while the store goes on changing.
 * Only one may be at work on a store: it takes any id that is reserved there for one of its own.
 */
export class Ids {
  /** Since it was last cleared, others may have changed a zone or an id that the load means to take. */
  isStale = false;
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
  readonly stopFollowing: () => void;
  /** The handles that it has reserved lie between these. */
  #least = 2 ** 30;
  #most = -1;

  constructor(
    private readonly store: Store,
    private readonly group: string | undefined,
    private readonly entries: readonly FileEntry[],
    skipped: readonly SkippedFeature[],
  ) {
    this.#prefix = prefixOf(group);
    this.#skipped = new Set(skipped.map(({ id }) => id));
    const isOurs = (id: string): boolean => {
      const entry = store.find(id);
      if (!entry) return true;
      return (
        (group !== undefined && entry.group === group) || (entry.handle >= this.#least && entry.handle <= this.#most)
      );
    };
    this.stopFollowing = store.follow({
      hear: ({ added, changed, removed }) => {
        for (const ids of [added, removed]) for (const id of ids) this.#overtaken.add(id);
        this.isStale ||= removed.length > 0 || added.some(isOurs) || changed.some(isOurs);
      },
    });
  }

  *assign(): Generator<void, void> {
    yield* each(this.entries, ({ wantedId }) => {
      if (wantedId !== undefined) this.#wanted.set(wantedId, (this.#wanted.get(wantedId) ?? 0) + 1);
    });
    const present = yield* this.#present();
    if (present.length > 0) yield* this.#inherit(present);
    yield* each(this.entries, (entry) => entry.handle < 0 && this.#name(entry));
  }

  /** Before the commit. Returns the group's zones that the file no longer has, and those that it cannot judge. */
  *settle(): Generator<void, { gone: Entry[]; kept: Entry[] }> {
    if (this.#overtaken.size > 0) {
      yield* each(this.entries, (entry) => {
        if (!this.#overtaken.has(entry.id)) return;
        const isLost = this.store.handleOf(entry.id) !== entry.handle;
        if (isLost || (this.store.find(entry.id) && !this.#replaced.has(entry.handle))) this.#name(entry);
      });
    }
    const [gone, kept]: Entry[][] = [[], []];
    yield* each(yield* this.#present(), (entry) => {
      const isLeft = this.store.findHandle(entry.handle) === entry && !this.#replaced.has(entry.handle);
      if (isLeft) (this.#isKept(entry) ? kept : gone).push(entry);
    });
    return { gone, kept };
  }

  /** If there is to be no commit. */
  giveUp(): Generator<void, void> {
    return each(this.entries, ({ id }) => this.store.unreserve(id));
  }

  *#present(): Generator<void, Entry[]> {
    const entries: Entry[] = [];
    yield* each(this.group === undefined ? [] : this.store.handlesIn(this.group), (handle) => {
      const entry = this.store.findHandle(handle);
      if (entry) entries.push(entry);
    });
    return entries;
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
        return this.#give(entry, (entry.numberedId = base), handle);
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
      this.#give(entry, id, this.store.reserve(id));
      return true;
    }
    const old = this.store.findHandle(handle);
    const isOurs = old && this.group !== undefined && old.group === this.group;
    if (!isOurs || this.#replaced.has(handle) || this.#isKept(old)) return false;
    this.#replace(entry, old);
    return true;
  }

  #give(entry: FileEntry, id: string, reserved: number): void {
    entry.id = id;
    entry.handle = this.#most = reserved;
    if (reserved < this.#least) this.#least = reserved;
  }

  #replace(entry: FileEntry, { id, handle }: Entry): void {
    entry.id = id;
    entry.handle = handle;
    this.#replaced.add(handle);
  }
}

function each<T>(items: readonly T[], visit: (item: T) => unknown): Generator<void, void> {
  return inSteps(items.length, (i) => visit(items[i]));
}

/** Only the last few are looked at, so that a pile of twins costs no more than as many strangers. */
function takeLast<T>(items: T[], matches: (item: T) => boolean): T | undefined {
  for (let i = items.length - 1; i >= Math.max(items.length - 64, 0); i--) {
    if (matches(items[i])) return items.splice(i, 1)[0];
  }
  return undefined;
}
