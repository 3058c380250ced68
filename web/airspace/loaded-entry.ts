import type { Zone } from '../api/zones.js';
import { Entry, type Slot } from './entry.js';
import type { LoadedZones } from './loaded-zones.js';
import type { PrismRecipe } from './prism.js';

/** A zone of a file, on its way into the store. */
export interface FileEntry extends Entry {
  /** That of its feature. */
  readonly index: number;
  readonly wantedId: string | undefined;
  /** The id that its index makes, if it has been given that. */
  numberedId?: string;
}

/** Stands in the store for loaded zones with handles in a row. Of a city's, few are ever looked at. */
export class LoadedRange implements Slot {
  /** Each zone's handle is its place plus `offset`. */
  constructor(
    readonly zones: LoadedZones,
    readonly offset: number,
  ) {}

  idOf(handle: number): string {
    return this.zones.idAt(handle - this.offset);
  }

  entryOf(handle: number): Entry {
    const entry = new LoadedEntry(this.zones, handle - this.offset);
    entry.id = this.idOf(handle);
    entry.handle = handle;
    return entry;
  }
}

export class LoadedEntry extends Entry implements FileEntry {
  numberedId?: string;
  #recipe?: PrismRecipe;

  constructor(
    private readonly zones: LoadedZones,
    private readonly place: number,
  ) {
    super('');
  }

  get wantedId(): string | undefined {
    return this.zones.wantedIdAt(this.place);
  }

  get sourceId(): string | undefined {
    return this.zones.sourceIdAt(this.place);
  }

  get index(): number {
    return this.zones.indexes[this.place];
  }

  get fingerprint(): number {
    return this.zones.fingerprints[this.place];
  }

  get group(): string | undefined {
    return this.zones.groupAt(this.place);
  }

  override get readAs(): Zone['readAs'] {
    return this.zones.readAsAt(this.place);
  }

  get recipe(): PrismRecipe {
    return (this.#recipe ??= this.zones.recipeAt(this.place));
  }

  describe(): Partial<Zone> {
    return { ...this.recipe.input };
  }

  override toSlot(last: Slot | undefined): Slot {
    const { zones, place } = this;
    if (!this.visible || this.#recipe) return this;
    zones.setId(place, this.id === this.numberedId ? undefined : this.id);
    const offset = this.handle - place;
    return last instanceof LoadedRange && last.zones === zones && last.offset === offset
      ? last
      : new LoadedRange(zones, offset);
  }
}
