import { inRanges, inSteps } from '../runtime/steps.js';
import type { Commit } from './commit.js';
import { LoadedRange } from './loaded-entry.js';
import { type LoadedZones, prefixOf } from './loaded-zones.js';
import type { Store } from './store.js';

/**
 * Most loads replace nothing, and each of their zones can have the id that it asks for. They need neither `Ids` nor an
 * entry for each zone. As there, only one may be at work on a store.
 */
export class FreshIds {
  readonly #revision: number;
  #hasClashed = false;

  constructor(
    private readonly store: Store,
    private readonly commit: Commit,
  ) {
    this.#revision = store.revision;
  }

  /** Whether the commit can be made. If not, the ids want giving up. */
  get areValid(): boolean {
    return !this.#hasClashed && this.#revision === this.store.revision;
  }

  /** Reserves the ids, and puts the zones into the commit. */
  *assign(pieces: Iterable<LoadedZones>): Generator<void, void> {
    for (const zones of pieces) {
      yield* inRanges(zones.size, (first, end) => this.areValid && this.#assign(zones, first, end));
      yield;
    }
  }

  /** The last first, so that the store can use their handles again. */
  giveUp(): Generator<void, void> {
    const { added } = this.commit.change;
    return inSteps(added.length, (i) => this.store.unreserve(added[added.length - 1 - i]));
  }

  #assign(zones: LoadedZones, first: number, end: number): void {
    const { store, commit } = this;
    const prefix = prefixOf(zones.group);
    let range: LoadedRange | undefined;
    for (let place = first; place < end; place++) {
      if (Number.isNaN(zones.fingerprints[place])) continue;
      const wantedId = zones.wantedIdAt(place);
      const id = wantedId ?? prefix + zones.indexes[place];
      let handle;
      if (wantedId === undefined) handle = store.reserveNumbered(id, prefix, zones.indexes[place]);
      else if (store.handleOf(id) === undefined) handle = store.reserve(id);
      if (handle === undefined) return void (this.#hasClashed = true);

      if (wantedId !== undefined) zones.setId(place, id);
      if (range?.offset !== handle - place) range = new LoadedRange(zones, handle - place);
      commit.putNew(id, handle, range);
    }
  }
}
