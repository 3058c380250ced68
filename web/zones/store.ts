import type { Bounds, CellsInput, Route, Zone, ZoneInput } from '../api/zones.js';
import type { Native, NativeAirspace, NativeVolume } from '../core/native.js';
import { GridError, shown } from '../error.js';
import type { Pacer } from '../pacer.js';
import type { Heights } from './heights.js';

export const MOST_ZONES = 200_000;

export type ZoneChanges = Partial<ZoneInput & CellsInput & Route> & { visible?: boolean };

/** What making a zone may call on. */
export interface Workshop {
  native: Native;
  heights: Heights;
  pacer: Pacer;
  /** Hears what share of one zone is done. */
  onProgress?: (share: number) => void;
}

/** How a zone was made, so that it can be made again with changes. */
export interface Recipe {
  revise(changes: ZoneChanges, workshop: Workshop): Promise<Draft>;
  /** Stands for its shape, where that can be told. */
  fingerprint?: string;
  /** The value of the cells with this mark. */
  valueAt?(mark: number): number | undefined;
}

/** A zone that has been checked and built, and can be stored in one step. */
export interface Draft {
  recipe: Recipe;
  /** What its `Zone` shows. */
  fields: Partial<Zone>;
  /** None if its shape stays as it is. Whoever holds the draft deletes this. */
  volume?: NativeVolume;
  /** RGBA, or what paints the zone once it has its volume. */
  palette: ArrayLike<number> | ((airspace: NativeAirspace, handle: number) => void);
  schedule: number[][];
}

export interface Entry {
  handle: number;
  zone: Zone;
  recipe: Recipe;
}

function boundsOf(volume: NativeVolume): Bounds {
  const [west, south, east, north, bottom, top] = volume.bounds();
  return { west, south, east, north, bottom, top };
}

/** The zones of an airspace, as users know them and as the module does. */
export class Store {
  /** Goes up with every change. */
  revision = 0;
  readonly #byId = new Map<string, Entry>();
  readonly #byHandle = new Map<number, Entry>();
  #list?: readonly Zone[];
  #handles = 0;
  #madeUpIds = 0;

  constructor(private readonly native: NativeAirspace) {}

  get zones(): readonly Zone[] {
    return (this.#list ??= Object.freeze(Array.from(this.#byId.values(), (entry) => entry.zone)));
  }

  find(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  byId(id: string): Entry {
    const entry = this.#byId.get(id);
    if (entry) return entry;
    throw new GridError('unknown-zone', `There is no zone with the id ${shown(id)}.`);
  }

  byHandle(handle: number): Entry {
    return this.#byHandle.get(handle)!;
  }

  /** `wanted` if it is free, or a new id if none is wanted. */
  freeId(wanted?: string): string {
    if (wanted == null) {
      while (this.#byId.has((wanted = `zone-${++this.#madeUpIds}`)));
    } else if (typeof wanted !== 'string' || wanted === '') {
      throw new GridError('invalid-id', `The id ${shown(wanted)} is not a string with something in it.`);
    } else if (this.#byId.has(wanted)) {
      throw new GridError('duplicate-id', `The id ${shown(wanted)} is in use.`);
    }
    return wanted;
  }

  checkRoomFor(more: number): void {
    const total = this.#byId.size + more;
    if (total > MOST_ZONES) throw new GridError('too-large', `That makes ${total} zones. The limit is ${MOST_ZONES}.`);
  }

  /** Adds a zone, or replaces the one with this id, which stays hidden or not unless `visible` says. */
  put(id: string, { recipe, fields, volume, palette, schedule }: Draft, visible?: boolean): void {
    const before = this.#byId.get(id);
    const handle = before?.handle ?? this.#handles++;
    const bounds = volume ? boundsOf(volume) : before!.zone.bounds;
    const zone = { ...fields, id, bounds, visible: visible ?? before?.zone.visible ?? true };
    try {
      if (volume) this.native.setVolume(handle, volume);
      if (typeof palette === 'function') palette(this.native, handle);
      else this.native.setPalette(handle, palette);
      this.native.setSchedule(handle, schedule);
      this.native.setVisible(handle, zone.visible);
    } catch (error) {
      if (!before) this.native.remove(handle);
      throw error;
    }
    const entry = { handle, zone, recipe };
    this.#byId.set(id, entry);
    this.#byHandle.set(handle, entry);
    this.#changed();
  }

  remove(id: string): void {
    const { handle } = this.byId(id);
    this.native.remove(handle);
    this.#byId.delete(id);
    this.#byHandle.delete(handle);
    this.#changed();
  }

  #changed(): void {
    this.#list = undefined;
    this.revision++;
  }
}
