import type { LoadOptions, LoadResult, SkippedFeature } from '../api/files.js';
import { GridError } from '../error.js';
import { shiftFrom } from '../formats/datum.js';
import type { FilePiece, FileVolume } from '../formats/index.js';
import { MOST_VERTICES } from '../generated/core.js';
import type { NativeBatch } from '../runtime/native.js';
import { atOnce, inSteps, mapped } from '../runtime/steps.js';
import { finishTask, runTask } from '../runtime/task.js';
import { Commit } from './commit.js';
import type { AirspaceContext } from './context.js';
import { FreshIds } from './fresh-ids.js';
import { Ids } from './ids.js';
import { type FileEntry, LoadedEntry } from './loaded-entry.js';
import { LoadedZones } from './loaded-zones.js';
import { PrismPacker, tooManyVertices } from './prism-packer.js';
import { checkReadAs } from './read-as.js';
import { refusalOf } from './refusal.js';
import { Restorer } from './restore.js';
import { type BuildContext, prepareAsMembers } from './draft.js';
import { MOST_ZONES, type Store } from './store.js';

/** These are no fault of one feature, and end a load at once. */
const FATAL = ['aborted', 'destroyed', 'too-large', 'out-of-memory', 'missing-ground'];

/** The share of the progress that reading takes. The ground takes the rest. */
const READING = 0.8;

/** So often a commit is planned in steps. If other changes keep spoiling it, it is then planned in one. */
const PACED_PLANS = 3;

const LARGEST_PLAIN_COMMIT = 1024;

type Stored = [result: LoadResult, removed: string[]];

/** Loads the volumes of one file: builds them all beside the airspace, and then stores them in one step. */
export class Loader {
  readonly #skipped: SkippedFeature[] = [];
  /** One for each change in the batch. */
  readonly #entries: FileEntry[] = [];
  /** By where their entries go. Those are made last, so that few outlive a collection of garbage, which copies them. */
  readonly #pieces = new Map<number, LoadedZones>();
  readonly #batch: NativeBatch;
  readonly #restorer: Restorer;
  private readonly store: Store;
  readonly #cleanUps: (() => void)[] = [];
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
      await prepareAsMembers(this.#batch, this.context);
      if (!this.#restorer.hasCombined) await finishTask(this.#batch, { pacer });
      const [result, removed] = await this.inTurn(async () => (await this.#storeFresh()) ?? this.#store());
      await this.#unlessAborted(this.#runToEnd(this.#cleanUp(removed)));
      return result;
    } finally {
      this.#restorer.release();
      for (const cleanUp of this.#cleanUps) cleanUp();
      await this.#unlessAborted(this.#runToEnd(this.#release()).finally(() => this.#batch.delete()));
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
    await this.context.pacer.run(this.#pack(volumes, packer, zones));
    if ((this.#vertices += packer.vertices) > MOST_VERTICES) throw tooManyVertices('The file');

    await packer.build(this.context, (prisms) => {
      zones.finish(prisms.fingerprints());
      const faults = prisms.faults();
      for (let place = 0, next = 0; next < faults.length; place++) {
        if (!Number.isNaN(zones.fingerprints[place])) continue;
        this.#skip(new LoadedEntry(zones, place), new GridError(...faults[next++]));
      }
      if (zones.size > faults.length) this.#pieces.set(this.#entries.length, zones);
      this.#entries.length += zones.size - faults.length;
      prisms.appendTo(this.#batch);
    });
  }

  *#makeEntries(): Generator<void, void> {
    for (const [first, zones] of this.#pieces) {
      let at = first;
      yield* inSteps(zones.size, (place) => {
        if (Number.isNaN(zones.fingerprints[place])) return;
        const entry = (this.#entries[at++] = new LoadedEntry(zones, place));
        if (zones.hidden.size > 0) entry.visible = !zones.hidden.has(place);
      });
      yield;
    }
  }

  *#pack(volumes: FileVolume[], packer: PrismPacker, zones: LoadedZones): Generator<void, void> {
    for (let i = 0; i < volumes.length; i++) {
      const volume = volumes[i];
      try {
        if (volume.fault) throw volume.fault;
        const { zone, datum } = volume;
        checkReadAs(zone);
        const shift = shiftFrom(datum);
        let shape = shift ? undefined : packer.readyShapeOf(zone.geometry);
        let hasArrays = false;
        if (shape === undefined) {
          hasArrays = Array.isArray((zone.geometry as { coordinates?: unknown }).coordinates) && !shift;
          shape = yield* packer.packShape(zone.geometry, MOST_VERTICES - this.#vertices - packer.vertices, shift);
          if (shape < 0) throw tooManyVertices('The file');
        }
        packer.add(zone, shape);
        zones.add(volume, shape, hasArrays);
      } catch (error) {
        this.#skip(volume, error);
      }
      if (i % 64 === 63) yield;
    }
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

  /** Undefined unless every zone is new, and can have the id that it asks for. */
  async #storeFresh(): Promise<Stored | undefined> {
    const { store, context } = this;
    const { group } = this.options;
    if (this.#restorer.isSavedFile || (group !== undefined && store.handlesIn(group).length > 0)) return undefined;
    const commit = new Commit(store.native, this.#batch, this.#entries.length, group);
    const ids = new FreshIds(store, commit);
    let stored: Stored | undefined;
    try {
      await context.pacer.run(ids.assign(this.#pieces.values()));
      if (ids.areValid) await this.#prepare(commit);
      context.pacer.check();
      if (!ids.areValid) return undefined;
      const added = commit.change.added.slice();
      store.checkRoomFor(added.length);
      store.commit(commit);
      return (stored = [{ added, skipped: this.#skipped }, []]);
    } finally {
      if (!stored) await this.#runToEnd(ids.giveUp());
    }
  }

  /** A large commit takes all of a slice, even if those who follow the store have done their part. */
  async #prepare(commit: Commit): Promise<void> {
    if (commit.handles.length + commit.removals.length <= LARGEST_PLAIN_COMMIT) return;
    const { pacer } = this.context;
    await this.store.prepare(commit, { pacer, defer: (cleanUp) => this.#cleanUps.push(cleanUp) });
    await pacer.pause();
  }

  async #store(): Promise<Stored> {
    const { pacer } = this.context;
    await pacer.run(this.#makeEntries());
    const entries = this.#restorer.inOrder();
    const ids = new Ids(this.store, this.options.group, entries, this.#skipped);
    try {
      await pacer.run(ids.assign());
      await this.#restorer.stageCombined(entries);
      let plan;
      for (let plans = 0; !plan || ids.isStale; plans++) {
        ids.isStale = false;
        plan = plans < PACED_PLANS ? await pacer.run(this.#plan(ids, entries)) : atOnce(this.#plan(ids, entries));
        if (plans < PACED_PLANS) await this.#prepare(plan.commit);
      }
      pacer.check();
      const { commit, result } = plan;
      this.store.checkRoomFor(commit.change.added.length - commit.removals.length);
      this.#restorer.link();
      ids.stopFollowing();
      const removed = commit.change.removed.slice();
      this.store.commit(commit);
      return [result, removed];
    } catch (error) {
      ids.stopFollowing();
      await this.#runToEnd(ids.giveUp());
      throw error;
    }
  }

  *#plan(ids: Ids, inOrder: FileEntry[]): Generator<void, { commit: Commit; result: LoadResult }> {
    const { store } = this;
    const { group } = this.options;
    const entries = this.#entries;
    const { gone, kept } = yield* ids.settle();
    const commit = new Commit(store.native, this.#batch, entries.length, group);
    yield* inSteps(gone.length, (i) => commit.remove(gone[i]));
    yield* inSteps(kept.length, (i) => commit.join(group, kept[i].handle));
    yield* inSteps(entries.length, (place) => {
      const entry = entries[place];
      const old = store.findHandle(entry.handle);
      const isSameShape = old !== undefined && old.fingerprint === entry.fingerprint;
      // A new shape under an id that we made up may be another zone altogether, which nobody chose to hide.
      if (!this.#restorer.isSavedFile)
        entry.visible = !old || old.visible || (!isSameShape && entry.id !== entry.wantedId);
      commit.put(entry, old, isSameShape);
    });
    const result: LoadResult = { added: yield* mapped(inOrder, ({ id }) => id), skipped: this.#skipped };
    if (kept.length > 0) result.kept = yield* mapped(kept, ({ id }) => id);
    return { commit, result };
  }

  *#cleanUp(removed: string[]): Generator<void, void> {
    while (!this.store.native.tidy()) yield;
    yield* inSteps(removed.length, (i) => this.store.handleOf(removed[i]));
  }

  /** What the batch has replaced or, if the load has failed, what it has built. */
  *#release(): Generator<void, void> {
    while (!this.#batch.release()) yield;
  }

  /** Waits for a clean-up no longer than the signal allows. It then goes on by itself. */
  async #unlessAborted(cleanUp: Promise<void>): Promise<void> {
    await this.context.pacer.wait(cleanUp).catch((error: unknown) => {
      if (!(error instanceof GridError && ['aborted', 'destroyed'].includes(error.code))) throw error;
    });
  }

  /** For work that the signal must not stop. */
  async #runToEnd(steps: Generator<void, void>): Promise<void> {
    const { pacer } = this.context;
    do {
      if (pacer.timeLeft <= 0) await pacer.pause();
    } while (pacer.isOwnerAlive && !steps.next().done);
  }
}
