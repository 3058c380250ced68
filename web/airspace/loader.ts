import type { LoadOptions, LoadResult, SkippedFeature } from '../api/files.js';
import { GridError } from '../error.js';
import { shiftFrom } from '../formats/datum.js';
import type { FilePiece, FileVolume } from '../formats/index.js';
import { MOST_VERTICES } from '../generated/core.js';
import type { NativeBatch } from '../runtime/native.js';
import { finishTask, runTask } from '../runtime/task.js';
import type { AirspaceContext } from './context.js';
import { Ids } from './ids.js';
import { type FileEntry, LoadedEntry } from './loaded-entry.js';
import { LoadedZones } from './loaded-zones.js';
import { PrismPacker, tooManyVertices } from './prism-packer.js';
import { refusalOf } from './refusal.js';
import { Restorer } from './restore.js';
import type { BuildContext } from './draft.js';
import type { Entry } from './entry.js';
import { MOST_ZONES, type Store } from './store.js';

/** These are no fault of one feature, and end a load at once. */
const FATAL = ['aborted', 'destroyed', 'too-large', 'out-of-memory', 'missing-ground'];

/** The share of the progress that reading takes. The ground takes the rest. */
const READING = 0.8;

/** Loads the volumes of one file: builds them all beside the airspace, and then stores them in one step. */
export class Loader {
  readonly #skipped: SkippedFeature[] = [];
  /** One for each change in the batch. */
  readonly #entries: FileEntry[] = [];
  readonly #batch: NativeBatch;
  readonly #restorer: Restorer;
  private readonly store: Store;
  #volumes = 0;
  #vertices = 0;

  /** `inTurn` runs the last part of one load at a time. */
  constructor(
    airspace: AirspaceContext,
    private readonly context: BuildContext,
    private readonly options: LoadOptions,
    private readonly inTurn: <T>(work: () => Promise<T>) => Promise<T>,
  ) {
    this.store = airspace.store;
    this.#batch = context.native.createBatch();
    this.#restorer = new Restorer(airspace, context, this.#batch, this.#entries);
  }

  async load(pieces: AsyncIterable<FilePiece>): Promise<LoadResult> {
    const { pacer, heights, onProgress } = this.context;
    try {
      for await (const piece of pieces) {
        await this.#build(piece);
        onProgress?.(READING * piece.share);
      }
      this.#restorer.skipIncomplete(this.#skipped);
      this.#skipped.sort((a, b) => a.index - b.index);
      if (this.#skipped.length > 0 && !this.options.skipInvalid) throw refusalOf(this.#skipped, this.#volumes);

      const fetching = { pacer, heights, onProgress: (share: number) => onProgress?.(READING + (1 - READING) * share) };
      await runTask(this.#batch.prefetchGround(), fetching, () => {});
      if (!this.#restorer.hasCombined) await finishTask(this.#batch, { pacer });
      const result = await this.inTurn(() => this.#store());
      await this.#cleanUp();
      return result;
    } finally {
      this.#restorer.release();
      this.#batch.delete();
    }
  }

  async #build({ volumes, coordinates, scan }: FilePiece): Promise<void> {
    if ((this.#volumes += volumes.length) > MOST_ZONES) {
      throw new GridError('too-large', `The file has more than ${MOST_ZONES} volumes, which is the limit.`, {
        what: 'zones',
        limit: MOST_ZONES,
      });
    }
    volumes = await this.#restorer.takeFrom(volumes, this.options.group, (volume, error) => this.#skip(volume, error));
    const packer = new PrismPacker(coordinates, scan);
    const zones = new LoadedZones(this.options.group, packer.coordinates, volumes.length);
    const entries = await this.context.pacer.run(this.#pack(volumes, packer, zones));
    if ((this.#vertices += packer.vertices) > MOST_VERTICES) throw tooManyVertices('The file');

    await packer.build(this.context, (prisms) => {
      zones.fingerprints = prisms.fingerprints();
      const faults = prisms.faults().reverse();
      for (const entry of entries) {
        if (Number.isNaN(entry.fingerprint)) this.#skip(entry, new GridError(...faults.pop()!));
        else this.#entries.push(entry);
      }
      prisms.appendTo(this.#batch);
    });
  }

  *#pack(volumes: FileVolume[], packer: PrismPacker, zones: LoadedZones): Generator<void, LoadedEntry[]> {
    const entries: LoadedEntry[] = [];
    for (let i = 0; i < volumes.length; i++) {
      const volume = volumes[i];
      try {
        if (volume.fault) throw volume.fault;
        const { zone, datum, saved } = volume;
        const shift = shiftFrom(datum);
        let shape = shift ? undefined : packer.readyShapeOf(zone.geometry);
        let hasArrays = false;
        if (shape === undefined) {
          hasArrays = Array.isArray((zone.geometry as { coordinates?: unknown }).coordinates) && !shift;
          shape = yield* packer.packShape(zone.geometry, MOST_VERTICES - this.#vertices - packer.vertices, shift);
          if (shape < 0) throw tooManyVertices('The file');
        }
        packer.add(zone, shape);
        const entry = new LoadedEntry(zones, zones.add(volume, shape, hasArrays));
        if (saved) entry.visible = saved.visible;
        entries.push(entry);
      } catch (error) {
        this.#skip(volume, error);
      }
      if (i % 64 === 63) yield;
    }
    return entries;
  }

  #skip({ index, sourceId }: Pick<FileVolume, 'index' | 'sourceId'>, error: unknown): void {
    if (!(error instanceof GridError) || FATAL.includes(error.code)) throw error;
    this.#skipped.push({
      index,
      ...(sourceId !== undefined && { id: sourceId }),
      code: error.code,
      reason: error.message,
      details: error.details,
    });
  }

  async #store(): Promise<LoadResult> {
    const { pacer } = this.context;
    const entries = this.#restorer.inOrder();
    const ids = new Ids(this.store, this.options.group, entries, this.#skipped);
    try {
      await pacer.run(ids.assign());
      await this.#restorer.stageCombined(entries);
      if (this.#entries.length > 4096) await pacer.pause();
      pacer.check();
      const { gone, kept } = ids.settle();
      this.#restorer.link();
      this.#commit(gone, kept);
      return {
        added: entries.map(({ id }) => id),
        skipped: this.#skipped,
        ...(kept.length > 0 && { kept: kept.map(({ id }) => id) }),
      };
    } catch (error) {
      ids.giveUp();
      throw error;
    }
  }

  #commit(gone: Entry[], kept: Entry[]): void {
    const { store } = this;
    const entries = this.#entries;
    const sameShapes: number[] = [];
    let fresh = 0;
    entries.forEach((entry, place) => {
      const old = store.findHandle(entry.handle);
      if (!old) return fresh++;
      const isSameShape = old.fingerprint === entry.fingerprint;
      if (isSameShape) sameShapes.push(place);
      // A new shape under an id that we made up may be another zone altogether, which nobody chose to hide.
      if (!this.#restorer.isSavedFile) entry.visible = old.visible || (!isSameShape && entry.id !== entry.wantedId);
    });
    store.checkRoomFor(fresh - gone.length);
    const name = this.options.group;
    const group = name === undefined ? undefined : { name, handles: kept.concat(entries).map(({ handle }) => handle) };
    store.commit({ batch: this.#batch, entries, sameShapes, removals: gone, group });
  }

  /** The zones are in, so nothing here may fail the load. */
  async #cleanUp(): Promise<void> {
    const { pacer } = this.context;
    for (const step of [() => this.store.native.tidy(), () => this.#batch.release()]) {
      do {
        if (pacer.timeLeft <= 0) await pacer.pause();
      } while (pacer.isOwnerAlive && !step());
    }
  }
}
