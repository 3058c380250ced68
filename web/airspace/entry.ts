import type { Bounds, Zone } from '../api/zones.js';
import type { NativeAirspace } from '../runtime/native.js';
import type { Recipe } from './draft.js';

/** What the store keeps for a handle: its entry, or something smaller that can make it. */
export interface Slot {
  idOf(handle: number): string;
  entryOf(handle: number): Entry;
}

/** One version of a zone. Each change makes a new one. */
export abstract class Entry implements Slot {
  /** These three are set for its commit. */
  handle = -1;
  visible = true;
  native?: NativeAirspace;
  #zone?: Zone;

  constructor(public id: string) {}

  abstract get recipe(): Recipe;
  abstract get fingerprint(): number | undefined;
  abstract get group(): string | undefined;
  abstract get sourceId(): string | undefined;
  /** What its `Zone` shows, in a new object. */
  abstract describe(): Partial<Zone>;

  /** The only role in which it may serve, if it is held to one. */
  get readAs(): Zone['readAs'] {
    return this.recipe.readAs;
  }

  idOf(): string {
    return this.id;
  }

  entryOf(): Entry {
    return this;
  }

  /** What the store is to keep, if not the entry. That may be `last`, the slot of the entry before it. */
  toSlot?(last: Slot | undefined): Slot;

  /** Made when it is first read, which must be while the entry is in the store. */
  get zone(): Zone {
    return this.#zone ?? this.zoneWithin(this.native!.boundsOf(this.handle));
  }

  /** For one that may have left the store. */
  zoneWithin([west, south, east, north, bottom, top]: Float64Array): Zone {
    const bounds: Bounds = { west, south, east, north, bottom, top };
    return (this.#zone ??= Object.assign(this.describe(), { id: this.id, bounds, visible: this.visible }));
  }
}

export class DraftEntry extends Entry {
  constructor(
    id: string,
    readonly recipe: Recipe,
    private readonly fields: Partial<Zone>,
  ) {
    super(id);
  }

  get fingerprint(): number | undefined {
    return this.recipe.fingerprint;
  }

  get group(): string | undefined {
    return this.fields.group;
  }

  get sourceId(): string | undefined {
    return this.fields.sourceId;
  }

  describe(): Partial<Zone> {
    return { ...this.fields };
  }
}
