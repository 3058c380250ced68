import type { ZonesChange } from '../api/zones.js';
import type { NativeAirspace, NativeBatch } from '../runtime/native.js';
import type { Entry, Slot } from './entry.js';

/**
 * Changes that the store makes in one step. All that can be worked out beforehand is, an entry at a time, so it holds
 * only while nothing else changes the zones that it names.
 */
export class Commit {
  /** These two have one for each change in the batch. */
  readonly handles: Uint32Array;
  readonly slots: Slot[];
  /** The places of those that have the shape of the zone that they replace. */
  readonly sameShapes: number[] = [];
  readonly removals: number[] = [];
  /** Those that are hidden, or shown again. */
  readonly toggled: Entry[] = [];
  /** The handles that each group gains. */
  readonly joiners = new Map<string, number[]>();
  readonly change: ZonesChange = { added: [], changed: [], removed: [] };
  #size = 0;

  /** The batch is finished, and has `size` changes. `group` is one of which it lists all the members anew. */
  constructor(
    private readonly native: NativeAirspace,
    readonly batch: NativeBatch,
    size: number,
    readonly group?: string,
  ) {
    this.handles = new Uint32Array(size);
    this.slots = new Array<Slot>(size);
  }

  /** For the next change in the batch. The entry has its `handle` and `visible`. */
  put(entry: Entry, replaced: Entry | undefined, isSameShape = false): void {
    const place = this.#size++;
    entry.native = this.native;
    this.handles[place] = entry.handle;
    this.slots[place] = entry.toSlot?.(place > 0 ? this.slots[place - 1] : undefined) ?? entry;
    (replaced ? this.change.changed : this.change.added).push(entry.id);
    if (isSameShape) this.sameShapes.push(place);
    if (entry.visible !== (replaced?.visible ?? true)) this.toggled.push(entry);
    // A saved airspace's zones join the groups that they were in.
    this.join(this.group ?? (replaced ? undefined : entry.group), entry.handle);
  }

  /** As `put`, for a zone that is new and visible, and has no entry yet. */
  putNew(id: string, handle: number, slot: Slot): void {
    this.handles[this.#size] = handle;
    this.slots[this.#size++] = slot;
    this.change.added.push(id);
    this.join(this.group, handle);
  }

  join(group: string | undefined, handle: number): void {
    if (group !== undefined && !this.joiners.get(group)?.push(handle)) this.joiners.set(group, [handle]);
  }

  remove({ id, handle }: Entry): void {
    this.removals.push(handle);
    this.change.removed.push(id);
  }
}
