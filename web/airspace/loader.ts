import type { LoadOptions, LoadResult, SkippedFeature } from '../api/files.js';
import type { ZoneInput } from '../api/zones.js';
import type { NativeBatch } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import { type FileVolume, toWgs84 } from '../formats/index.js';
import { MOST_VERTICES, verticesOf } from './footprint.js';
import { type Claim, Ids } from './ids.js';
import { draftPrism } from './prism.js';
import { MOST_ZONES, DraftEntry, type Entry, type Store, type BuildContext } from './store.js';

/** These end a load at once. The others are the fault of one feature. */
const FATAL = ['aborted', 'destroyed', 'too-large', 'out-of-memory'];

function refusal(skipped: SkippedFeature[], total: number): GridError {
  const byReason = new Map<string, string[]>();
  for (const { index, id, reason } of skipped) {
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)!.push(id === undefined ? `${index}` : `${index} (id ${shown(id)})`);
  }
  const lines = [...byReason].map(([reason, names]) => `Feature${names[1] ? 's' : ''} ${names.join(', ')}: ${reason}`);
  const head = `Nothing was loaded: ${skipped.length} of ${total} volumes cannot be used. skipInvalid loads the rest.`;
  return Object.assign(new GridError(skipped[0].code, [head, ...lines].join('\n')), { features: skipped });
}

/** A volume that has been read. */
interface Candidate extends Claim {
  input: ZoneInput;
}

/** Loads the volumes of one file: builds them all, and then stores them in one step. */
export class Loader {
  readonly #skipped: SkippedFeature[] = [];
  /** Until a zone has been given its id, that is empty. */
  readonly #staged = new Map<Candidate, { place: number; zone: Entry; recipe: Entry['recipe']; hasVolume: boolean }>();
  readonly #batch: NativeBatch;
  readonly #ids: Ids;
  #places = -1;

  constructor(
    private readonly store: Store,
    private readonly context: BuildContext,
    private readonly options: LoadOptions,
  ) {
    this.#ids = new Ids(store, options.group);
    this.#batch = context.native.createBatch();
  }

  async load(volumes: FileVolume[]): Promise<LoadResult> {
    const { pacer } = this.context;
    try {
      const candidates = await this.#read(volumes);
      for (const { id } of this.#present()) {
        this.#ids.notePresent(id);
        await pacer.yieldIfDue();
      }
      const total = volumes.length;
      let done = total - candidates.length;
      const onProgress = (share: number) => done + share <= total && this.options.onProgress?.(done + share, total);
      const context = { ...this.context, onProgress: (share: number) => share < 1 && onProgress(share) };
      for (let waiting = candidates; waiting.length > 0; waiting = this.#takeOutdated()) {
        for (const candidate of waiting) {
          await this.#attempt(candidate, () => this.#stage(candidate, context));
          onProgress(1);
          done++;
        }
        // Only now is it known which ids the unchanged zones keep.
        for (const [candidate, { zone }] of this.#staged) {
          zone.id ||= this.#ids.assign(candidate);
          await pacer.yieldIfDue();
        }
      }
      this.#skipped.sort((a, b) => a.index - b.index);
      if (this.#skipped.length > 0 && !this.options.skipInvalid) throw refusal(this.#skipped, volumes.length);
      pacer.check();
      return { added: this.#commit(), skipped: this.#skipped };
    } finally {
      this.#batch.delete();
    }
  }

  /** The zones that this load replaces. */
  #present(): Entry[] {
    const { group } = this.options;
    return group === undefined ? [] : this.store.inGroup(group);
  }

  async #read(volumes: FileVolume[]): Promise<Candidate[]> {
    if (volumes.length > MOST_ZONES) {
      throw new GridError('too-large', `The file has ${volumes.length} volumes. The limit is ${MOST_ZONES}.`);
    }
    const candidates: Candidate[] = [];
    let vertices = 0;
    for (const volume of volumes) {
      await this.#attempt(volume, () => {
        if (volume.fault) throw volume.fault;
        const { index, sourceId, zone: input } = volume;
        vertices += verticesOf(input.geometry);
        const candidate = { id: String(input.id ?? '') || sourceId, index, sourceId, input };
        candidates.push(candidate);
        this.#ids.noteWanted(candidate);
      });
      if (vertices > MOST_VERTICES) {
        throw new GridError('too-large', `The file has more than ${MOST_VERTICES} vertices, which is the limit.`);
      }
    }
    return candidates;
  }

  async #attempt({ index, sourceId }: Claim, work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof GridError) || FATAL.includes(error.code)) throw error;
      this.#skipped.push({
        index,
        ...(sourceId !== undefined && { id: sourceId }),
        code: error.code,
        reason: error.message,
      });
    }
    await this.context.pacer.yieldIfDue();
  }

  async #stage(candidate: Candidate, context: BuildContext): Promise<void> {
    const { input, sourceId } = candidate;
    const { group, datum } = this.options;
    const geometry = await toWgs84(input.geometry, datum, () => context.pacer.yieldIfDue());
    const fields = { ...input, geometry, sourceId, group };
    let id: string | undefined;
    const isKnown = (fingerprint: string) => (id = this.#ids.inherit(candidate, fingerprint)) !== undefined;
    const draft = await draftPrism(fields, context, isKnown);
    try {
      this.#staged.set(candidate, {
        place: (this.#places = this.store.stage(this.#batch, draft)),
        zone: new DraftEntry(id ?? '', draft.recipe, draft.fields),
        recipe: draft.recipe,
        hasVolume: !!draft.volume,
      });
    } finally {
      draft.volume?.delete();
    }
  }

  /** Drops what other changes have overtaken, and returns it for another try. */
  #takeOutdated(): Candidate[] {
    const outdated: Candidate[] = [];
    for (const [candidate, { zone, recipe, hasVolume }] of this.#staged) {
      if (!this.#ids.isTaken(zone.id) && (hasVolume || this.#ids.hasShape(zone.id, recipe.fingerprint))) continue;
      this.#staged.delete(candidate);
      this.#ids.giveBack(zone.id);
      outdated.push(candidate);
    }
    return outdated;
  }

  #commit(): string[] {
    const { store } = this;
    const gone = this.#present().filter(({ id }) => !this.#ids.isGiven(id));
    const staged = [...this.#staged.values()].map(({ zone }) => zone);
    store.checkRoomFor(staged.filter(({ id }) => !store.find(id)).length - gone.length);
    const entries = new Array<Entry | undefined>(this.#places + 1);
    for (const [candidate, { zone, place, hasVolume }] of this.#staged) {
      // A new shape under an id that we made up may be another zone altogether, which nobody chose to hide.
      zone.visible = (hasVolume && zone.id !== candidate.id) || (store.find(zone.id)?.visible ?? true);
      zone.handle = store.handleOf(zone.id) ?? store.reserve(zone.id);
      entries[place] = zone;
    }
    this.#batch.advanceFor(Infinity);
    const name = this.options.group;
    const group = name === undefined ? undefined : { name, handles: staged.map(({ handle }) => handle) };
    store.commit({ batch: this.#batch, entries, removals: gone, group });
    while (!store.native.tidy());
    return staged.map(({ id }) => id);
  }
}
