import type { Zone, ZonesChange } from '../api/zones.js';
import { GridError, reportUncaught, shown } from '../error.js';
import type { Native, NativeAirspace, NativeBatch } from '../runtime/native.js';
import { type Draft, packSchedule } from './draft.js';
import { DraftEntry, type Entry, type Slot } from './entry.js';
import { IdTable } from './id-table.js';

export const MOST_ZONES = 200_000;

/** Changes that are made in one step. */
export interface Commit {
  /** It is finished. */
  batch: NativeBatch;
  /** One for each change in the batch, with its `handle` and `visible`. None drops that change. */
  entries: readonly (Entry | undefined)[];
  /** The places of those that have the shape of the zone that they replace. */
  sameShapes?: number[];
  removals?: Entry[];
  /** All that is now in a group. */
  group?: { name: string; handles: number[] };
}

export const NO_ZONE = 2 ** 32 - 1;

/** The zones of an airspace, as users know them and as the module does. */
export class Store {
  /** Goes up with every change. */
  revision = 0;
  #size = 0;
  /** Also of the ids that a load has reserved, which have no entry yet. */
  readonly #handles = new IdTable();
  /** By handle. */
  readonly #slots: (Slot | undefined)[] = [];
  readonly #groups = new Map<string, number[]>();
  readonly #listeners = new Set<(change: ZonesChange) => void>();
  readonly #followers = new Set<(change: ZonesChange) => void>();
  /** While the followers are at work, what the listeners have yet to hear. */
  #unheard?: ZonesChange[];
  #list?: readonly Zone[];
  #nextHandle = 0;
  #madeUpIds = 0;

  constructor(
    private readonly module: Native,
    readonly native: NativeAirspace,
  ) {}

  get zones(): readonly Zone[] {
    return (this.#list ??= Object.freeze(this.entries.map((entry) => entry.zone)));
  }

  /** The oldest first. */
  get entries(): Entry[] {
    return this.handles.map((handle) => this.byHandle(handle));
  }

  /** The oldest first. */
  get handles(): number[] {
    if (this.#slots.length > 4 * MOST_ZONES) return Object.keys(this.#slots).map(Number);
    const handles: number[] = [];
    this.#slots.forEach((_, handle) => handles.push(handle));
    return handles;
  }

  find(id: string): Entry | undefined {
    const handle = this.#handles.get(id);
    return handle === undefined ? undefined : this.findHandle(handle);
  }

  byId(id: string): Entry {
    const entry = this.find(id);
    if (entry) return entry;
    throw new GridError('unknown-zone', `There is no zone with the id ${shown(id)}.`, { id });
  }

  /** Undefined if it has been removed. */
  findHandle(handle: number): Entry | undefined {
    const slot = this.#slots[handle];
    const entry = slot?.entryOf(handle);
    if (entry !== slot) (this.#slots[handle] = entry!).native = this.native;
    return entry;
  }

  /** As `findHandle(handle)?.id`, but it makes no entry. */
  idOf(handle: number): string | undefined {
    return this.#slots[handle]?.idOf(handle);
  }

  byHandle(handle: number): Entry {
    return this.findHandle(handle)!;
  }

  inGroup(group: string): Entry[] {
    const entries: Entry[] = [];
    for (const handle of this.#groups.get(group) ?? []) if (this.#slots[handle]) entries.push(this.byHandle(handle));
    return entries;
  }

  /** `wanted` if it is free, or a new id if none is wanted. */
  freeId(wanted?: string): string {
    if (wanted == null) {
      while (this.#handles.get((wanted = `zone-${++this.#madeUpIds}`)) !== undefined);
    } else if (typeof wanted !== 'string' || wanted === '') {
      throw new GridError('invalid-id', `The id ${shown(wanted)} is not a string with something in it.`, {
        id: wanted,
      });
    } else if (this.find(wanted)) {
      throw new GridError('duplicate-id', `The id ${shown(wanted)} is in use.`, { id: wanted });
    }
    return wanted;
  }

  /** The handle of an id that is in use or reserved. */
  handleOf(id: string): number | undefined {
    return this.#handles.get(id);
  }

  /** Gives an id that has no handle a new one, ahead of its commit. */
  reserve(id: string): number {
    this.#handles.set(id, this.#nextHandle);
    return this.#nextHandle++;
  }

  /** As `reserve`, for the id that is `prefix` and `number`. Undefined if that has a handle. */
  reserveNumbered(id: string, prefix: string, number: number): number | undefined {
    return this.#handles.setNumbered(id, prefix, number, this.#nextHandle) ? this.#nextHandle++ : undefined;
  }

  /** Unless it has come into use. */
  unreserve(id: string): void {
    if (!this.find(id)) this.#handles.delete(id);
  }

  checkRoomFor(more: number): void {
    const total = this.#size + more;
    if (total > MOST_ZONES)
      throw new GridError('too-large', `That makes ${total} zones. The limit is ${MOST_ZONES}.`, {
        what: 'zones',
        limit: MOST_ZONES,
        count: total,
      });
  }

  /** The listener hears of each step once it is complete. What it throws is reported as uncaught. */
  listen(listener: (change: ZonesChange) => void): () => void {
    const own = (change: ZonesChange) => listener(change);
    this.#listeners.add(own);
    return () => void this.#listeners.delete(own);
  }

  /** As `listen`, but before any listener. What a follower changes in turn is part of the same step. */
  follow(follower: (change: ZonesChange) => void): () => void {
    this.#followers.add(follower);
    return () => void this.#followers.delete(follower);
  }

  /** Returns the change's place in the batch. */
  stage(batch: NativeBatch, { volume, palette, schedule }: Draft): number {
    const place = batch.stage(volume ?? null, typeof palette === 'function' ? [] : palette, packSchedule(schedule));
    if (typeof palette === 'function') palette(batch);
    return place;
  }

  /** Adds a zone, or replaces the one with this id. Unless `visible` is given, that stays as it is. */
  put(id: string, draft: Draft, visible?: boolean): void {
    const batch = this.module.createBatch();
    const isReserved = this.#handles.get(id) !== undefined;
    try {
      const group = this.find(id)?.group;
      const entry = new DraftEntry(id, draft.recipe, group === undefined ? draft.fields : { ...draft.fields, group });
      entry.visible = visible ?? this.find(id)?.visible ?? true;
      entry.handle = this.#handles.get(id) ?? this.reserve(id);
      this.stage(batch, draft);
      batch.advanceFor(Infinity);
      this.commit({ batch, entries: [entry] });
    } finally {
      if (!isReserved) this.unreserve(id);
      batch.delete();
    }
    while (!this.native.tidy());
  }

  /** Afterwards the batch wants releasing, and the module's airspace tidying. */
  commit({ batch, entries, sameShapes = [], removals = [], group }: Commit): void {
    const handles = new Uint32Array(entries.length);
    for (let i = 0; i < entries.length; i++) handles[i] = entries[i]?.handle ?? NO_ZONE;
    const removed = removals.map(({ handle }) => handle);
    this.native.commit(batch, handles, sameShapes, removed);

    const change: ZonesChange = { added: [], changed: [], removed: removals.map((entry) => this.#drop(entry)) };
    let slot: Slot | undefined;
    for (const entry of entries) {
      if (!entry) continue;
      const before = this.findHandle(entry.handle);
      (before ? change.changed : change.added).push(entry.id);
      if (entry.visible !== (before?.visible ?? true)) this.native.setVisible(entry.handle, entry.visible);
      // A saved airspace's zones join the groups that they were in.
      const joined = group || before ? undefined : entry.group;
      if (joined !== undefined && !this.#groups.get(joined)?.push(entry.handle))
        this.#groups.set(joined, [entry.handle]);
      entry.native = this.native;
      this.#slots[entry.handle] = slot = entry.toSlot?.(slot) ?? entry;
    }
    this.#size += change.added.length;
    if (group?.handles.length) this.#groups.set(group.name, group.handles);
    else if (group) this.#groups.delete(group.name);
    this.#announce(change);
  }

  remove(id: string): void {
    const entry = this.byId(id);
    this.native.remove(entry.handle);
    this.#announce({ added: [], changed: [], removed: [this.#drop(entry)] });
  }

  #drop({ id, handle }: Entry): string {
    this.#handles.delete(id);
    // eslint-disable-next-line @typescript-eslint/no-array-delete -- engines keep an array with many holes as a table
    delete this.#slots[handle];
    this.#size--;
    return id;
  }

  #announce(change: ZonesChange): void {
    this.#list = undefined;
    this.revision++;
    const isOutermost = !this.#unheard;
    const changes = (this.#unheard ??= []);
    changes.push(change);
    try {
      for (const follower of this.#followers) follower(change);
    } finally {
      if (isOutermost) this.#unheard = undefined;
    }
    if (isOutermost && this.#listeners.size > 0) tell(this.#listeners, changes.reduce(joined));
  }
}

function joined(a: ZonesChange, b: ZonesChange): ZonesChange {
  const both = (kind: keyof ZonesChange) => [...new Set([...a[kind], ...b[kind]])];
  return { added: both('added'), changed: both('changed'), removed: both('removed') };
}

function tell(listeners: Set<(change: ZonesChange) => void>, change: ZonesChange): void {
  if (change.added.length + change.changed.length + change.removed.length === 0) return;
  for (const listener of [...listeners]) {
    try {
      if (listeners.has(listener)) listener(change);
    } catch (error) {
      reportUncaught(error);
    }
  }
}
