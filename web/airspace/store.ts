import type { Zone, ZonesChange } from '../api/zones.js';
import { GridError, reportUncaught, shown } from '../error.js';
import type { Native, NativeAirspace, NativeBatch } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { Commit } from './commit.js';
import { type Draft, packSchedule } from './draft.js';
import { DraftEntry, type Entry, type Slot } from './entry.js';
import { IdTable } from './id-table.js';

export const MOST_ZONES = 200_000;

export const NO_ZONE = 2 ** 32 - 1;

/** For work ahead of a commit, which may never be made. */
export interface Preparation {
  pacer: Pacer;
  /** Has something run afterwards, either way. */
  defer: (cleanUp: () => void) => void;
}

/** It is part of each step of the store: what it changes in turn, listeners hear of together with that step. */
export interface Follower {
  hear(change: ZonesChange): void;
  /** Does ahead, and in steps, what it would take too long to do when it hears of a large commit. */
  prepare?(commit: Commit, preparation: Preparation): Promise<void>;
}

/** The zones of an airspace, as users know them and as the module does. */
export class Store {
  /** Goes up with every change. */
  revision = 0;
  /** Whether a combined zone takes members against their own roles: see `prepareAsMembers`. */
  needsOtherOutlines = () => false;
  #size = 0;
  /** Also of the ids that a load has reserved, which have no entry yet. */
  readonly #handles = new IdTable();
  /** By handle. Null for a zone that a commit has removed, until its id is forgotten. */
  readonly #slots: (Slot | null | undefined)[] = [];
  readonly #groups = new Map<string, number[]>();
  readonly #listeners = new Set<(change: ZonesChange) => void>();
  readonly #followers = new Set<Follower>();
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
    return (this.#list ??= Object.freeze(this.handles.map((handle) => this.byHandle(handle).zone)));
  }

  /** As they are now, the oldest first. One that the store has not made is made anew each time, and not kept. */
  get entries(): { length: number; at(index: number): Entry } {
    const { handles } = this;
    const slots = handles.map((handle) => this.#slots[handle]!);
    return { length: handles.length, at: (index) => slots[index].entryOf(handles[index]) };
  }

  /** The oldest first. */
  get handles(): number[] {
    const slots = this.#slots;
    if (slots.length > 4 * MOST_ZONES)
      return Object.keys(slots).flatMap((key) => (slots[Number(key)] ? Number(key) : []));
    const handles: number[] = [];
    slots.forEach((slot, handle) => slot && handles.push(handle));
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
    if (slot && entry !== slot) (this.#slots[handle] = entry!).native = this.native;
    return entry;
  }

  /** As `findHandle(handle)?.id`, but it makes no entry. */
  idOf(handle: number): string | undefined {
    return this.#slots[handle]?.idOf(handle);
  }

  /** Of zones that are there. Where many answers name a few zones, each is looked up once. */
  idsOf(handles: Uint32Array): string[] {
    const [known, knownIds] = [new Int32Array(64).fill(-1), new Array<string>(64).fill('')];
    const ids = new Array<string>(handles.length);
    for (let i = 0; i < handles.length; i++) {
      const handle = handles[i];
      const place = handle % 64;
      if (known[place] !== handle) knownIds[place] = this.idOf((known[place] = handle))!;
      ids[i] = knownIds[place];
    }
    return ids;
  }

  byHandle(handle: number): Entry {
    return this.findHandle(handle)!;
  }

  /** Those that were put in a group. Some may have been removed since. */
  handlesIn(group: string): readonly number[] {
    return this.#groups.get(group) ?? [];
  }

  /** `wanted` if it is free, or a new id if none is wanted. */
  freeId(wanted?: string): string {
    if (wanted == null) {
      while (this.handleOf((wanted = `zone-${++this.#madeUpIds}`)) !== undefined);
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
    const handle = this.#handles.get(id);
    if (handle === undefined || this.#slots[handle] !== null) return handle;
    this.#drop(id, handle);
    return undefined;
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
    const handle = this.#handles.get(id);
    if (handle === undefined || this.#slots[handle]) return;
    if (handle === this.#nextHandle - 1 && this.#slots[handle] === undefined) this.#nextHandle--;
    this.#drop(id, handle);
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

  follow(follower: Follower): () => void {
    this.#followers.add(follower);
    return () => void this.#followers.delete(follower);
  }

  async prepare(commit: Commit, preparation: Preparation): Promise<void> {
    for (const follower of this.#followers) await follower.prepare?.(commit, preparation);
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
    const isReserved = this.handleOf(id) !== undefined;
    try {
      const group = this.find(id)?.group;
      const entry = new DraftEntry(id, draft.recipe, group === undefined ? draft.fields : { ...draft.fields, group });
      entry.visible = visible ?? this.find(id)?.visible ?? true;
      entry.handle = this.handleOf(id) ?? this.reserve(id);
      this.stage(batch, draft);
      batch.advanceFor(Infinity);
      const commit = new Commit(this.native, batch, 1);
      commit.put(entry, this.find(id));
      this.commit(commit);
    } finally {
      if (!isReserved) this.unreserve(id);
      batch.delete();
    }
    this.#tidy();
  }

  /** What a follower does is tidied with the step that it follows, which may take several slices. */
  #tidy(): void {
    if (!this.#unheard) while (!this.native.tidy());
  }

  /**
   * Afterwards the batch wants releasing, and the module's airspace tidying. The ids of the zones that it removes take
   * memory until they are next asked for.
   */
  commit({ batch, handles, slots, sameShapes, removals, toggled, joiners, change, group }: Commit): void {
    this.native.commit(batch, handles, sameShapes, removals);
    for (const handle of removals) this.#slots[handle] = null;
    for (let i = 0; i < handles.length; i++) this.#slots[handles[i]] = slots[i];
    for (const { handle, visible } of toggled) this.native.setVisible(handle, visible);
    if (group !== undefined) this.#groups.delete(group);
    for (const [name, more] of joiners) this.#groups.set(name, this.handlesIn(name).concat(more));
    this.#size += change.added.length - removals.length;
    this.#announce(change);
  }

  remove(id: string): void {
    const entry = this.byId(id);
    this.native.remove(entry.handle);
    this.#drop(id, entry.handle);
    this.#size--;
    this.#announce({ added: [], changed: [], removed: [id] });
    this.#tidy();
  }

  #drop(id: string, handle: number): void {
    this.#handles.delete(id);
    // eslint-disable-next-line @typescript-eslint/no-array-delete -- engines keep an array with many holes as a table
    delete this.#slots[handle];
  }

  #announce(change: ZonesChange): void {
    this.#list = undefined;
    this.revision++;
    const isOutermost = !this.#unheard;
    const changes = (this.#unheard ??= []);
    changes.push(change);
    try {
      for (const follower of this.#followers) follower.hear(change);
    } finally {
      if (isOutermost) this.#unheard = undefined;
    }
    if (isOutermost && this.#listeners.size > 0) tell(this.#listeners, joined(changes));
  }
}

/** The first may be long. */
function joined([first, ...others]: ZonesChange[]): ZonesChange {
  const all = (kind: keyof ZonesChange): string[] => {
    const more = new Set(others.flatMap((change) => change[kind]));
    if (more.size > 0) for (const id of first[kind]) more.delete(id);
    return more.size > 0 ? first[kind].concat([...more]) : first[kind];
  };
  return { added: all('added'), changed: all('changed'), removed: all('removed') };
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
