import type { Store } from '../airspace/store.js';
import type { ViewOptions } from '../api/view.js';
import type { Zone } from '../api/zones.js';
import { checkCallback } from '../check.js';
import { badValue } from '../error.js';
import { Mark } from '../generated/core.js';
import type { NativeView } from './native.js';

const MOST_NOTED_AT_ONCE = 4096;

/** Tells a view which zones its options `filter` and `selected` mean, as zones come and change. */
export class ZoneMarks {
  #filter?: ViewOptions['filter'];
  #selected: readonly string[] = [];
  #selectedHandles: number[] = [];
  #filteredOut = new Set<number>();
  /** The ids of the zones that have come or changed since they were last looked at. */
  readonly #changed = new Set<string>();
  /** Long ones, which wait for the next frame so that a load's commit stays short. */
  readonly #changedLists: string[][] = [];
  #unfollow?: () => void;

  constructor(
    private readonly store: Store,
    private readonly view: NativeView,
  ) {}

  /** Checks the changes, and runs a new filter. Nothing takes effect until the function returned is called. */
  prepare(changes: ViewOptions): () => void {
    const filter = 'filter' in changes ? (changes.filter ?? undefined) : this.#filter;
    checkCallback(filter, 'filter');
    const given = 'selected' in changes ? (changes.selected ?? []) : this.#selected;
    const selected: unknown = typeof given === 'string' ? [given] : given;
    if (!Array.isArray(selected) || selected.some((id) => typeof id !== 'string')) {
      throw badValue('selected', given, "a zone's id or a list of them");
    }
    const refused = 'filter' in changes && filter ? this.store.zones.filter((zone) => !filter(zone)) : [];

    return () => {
      this.#filter = filter;
      this.#selected = [...(selected as string[])];
      if ('filter' in changes) {
        const before = this.#filteredOut;
        this.#filteredOut = new Set(refused.map(({ id }) => this.store.byId(id).handle));
        this.#replace(Mark.FilteredOut, before, this.#filteredOut);
      }
      if ('selected' in changes) this.#select();
      if (!filter && selected.length === 0) return this.stop();
      this.#unfollow ??= this.store.follow({ hear: ({ added, changed }) => this.#note(added.concat(changed)) });
    };
  }

  #note(ids: string[]): void {
    if (ids.length > MOST_NOTED_AT_ONCE) this.#changedLists.push(ids);
    else for (const id of ids) this.#changed.add(id);
  }

  /** A zone for which the filter throws is drawn, and the first such error is returned. */
  catchUp(): { error: unknown } | undefined {
    for (const ids of this.#changedLists.splice(0)) for (const id of ids) this.#changed.add(id);
    if (this.#changed.size === 0) return undefined;
    let failure;
    const isKept = (zone: Zone): boolean => {
      try {
        return this.#filter!(zone);
      } catch (error) {
        failure ??= { error };
        return true;
      }
    };
    const [kept, refused]: number[][] = [[], []];
    for (const id of this.#filter ? this.#changed : []) {
      const entry = this.store.find(id);
      if (entry) (isKept(entry.zone) ? kept : refused).push(entry.handle);
    }
    this.#changed.clear();
    for (const handle of refused) this.#filteredOut.add(handle);
    for (const handle of kept) this.#filteredOut.delete(handle);
    this.view.setMarks(Mark.FilteredOut, kept, false);
    this.view.setMarks(Mark.FilteredOut, refused, true);
    this.#select();
    return failure;
  }

  stop(): void {
    this.#unfollow?.();
    this.#unfollow = undefined;
    this.#changed.clear();
    this.#changedLists.length = 0;
  }

  #select(): void {
    const before = this.#selectedHandles;
    this.#selectedHandles = this.#selected.flatMap((id) => this.store.find(id)?.handle ?? []);
    this.#replace(Mark.Selected, before, new Set(this.#selectedHandles));
  }

  #replace(mark: number, before: Iterable<number>, after: Set<number>): void {
    const gone = [...before].filter((handle) => !after.has(handle));
    this.view.setMarks(mark, gone, false);
    this.view.setMarks(mark, [...after], true);
  }
}
