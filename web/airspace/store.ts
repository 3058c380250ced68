import type { Route } from '../api/routes.js';
import type { Bounds, CellsInput, Zone, ZoneInput } from '../api/zones.js';
import type { Native, NativeAirspace, NativeBatch, NativeFootprint, NativeVolume } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import type { Pacer } from '../runtime/pacer.js';
import type { Heights } from './heights.js';

export const MOST_ZONES = 200_000;

export type ZoneChanges = Partial<ZoneInput & CellsInput & Route> & Pick<Partial<Zone>, 'visible' | 'route'>;

/** What making a zone may call on. */
export interface BuildContext {
  native: Native;
  heights: Heights;
  pacer: Pacer;
  /** Hears what share of one zone is done. */
  onProgress?: (share: number) => void;
}

/** How a zone was made, so that it can be made again with changes. */
export interface Recipe {
  /** `footprint` gives the zone's present one, which the caller then deletes. */
  revise(changes: ZoneChanges, context: BuildContext, footprint: () => NativeFootprint): Promise<Draft>;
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
  /** RGBA, or what paints it once it is staged. Without a volume, it takes that of the zone with `handle`. */
  palette: ArrayLike<number> | ((batch: NativeBatch, handle: number) => void);
  schedule: number[][];
}

export interface Entry {
  handle: number;
  zone: Zone;
  recipe: Recipe;
}

/** A draft that waits in a batch, with all the slow work of storing it done. */
export interface Staged {
  place: number;
  /** Without `bounds` if its shape stays as it is. */
  zone: Partial<Zone> & { id: string };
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

  /** The caller deletes it. */
  batch(): NativeBatch {
    return this.native.batch();
  }

  stage(batch: NativeBatch, id: string, { recipe, fields, volume, palette, schedule }: Draft): Staged {
    const place = batch.stage(volume ?? null, typeof palette === 'function' ? [] : palette, schedule);
    if (typeof palette === 'function') palette(batch, this.#byId.get(id)?.handle ?? 0);
    return { place, recipe, zone: { ...fields, id, bounds: volume && boundsOf(volume), visible: true } };
  }

  /** Adds zones, or replaces those with their ids, which stay hidden or not. They come in the order of their staging. */
  commit(batch: NativeBatch, staged: Staged[]): void {
    const before = staged.map(({ zone }) => this.#byId.get(zone.id));
    const handles = before.map((entry) => entry?.handle ?? this.#handles++);
    const places = staged.map(({ place }) => place);
    batch.commit(places, handles);
    staged.forEach(({ zone, recipe }, i) => {
      zone.bounds ??= before[i]!.zone.bounds;
      zone.visible = before[i]?.zone.visible ?? true;
      const entry = { handle: handles[i], zone: zone as Zone, recipe };
      this.#byId.set(zone.id, entry);
      this.#byHandle.set(entry.handle, entry);
    });
    this.#changed();
  }

  put(id: string, draft: Draft): void {
    const batch = this.batch();
    try {
      this.commit(batch, [this.stage(batch, id, draft)]);
    } finally {
      batch.delete();
    }
  }

  setVisible(id: string, visible: boolean): void {
    const entry = this.byId(id);
    this.native.setVisible(entry.handle, visible);
    entry.zone = { ...entry.zone, visible };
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
