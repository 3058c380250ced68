import type { LoadOptions, LoadResult, SkippedFeature, ZoneInput } from '../api/zones.js';
import type { NativeBatch } from '../core/native.js';
import { GridError, shown } from '../error.js';
import type { FileVolume } from '../formats/index.js';
import { MOST_VERTICES, verticesOf } from './footprint.js';
import { draftPrism } from './prism.js';
import { MOST_ZONES, type Staged, type Store, type Workshop } from './store.js';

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

/** Loads the volumes of one file: builds them all, and then stores them in one step. */
export class Loader {
  readonly #skipped: SkippedFeature[] = [];
  readonly #drafts = new Map<string, Staged & { source: FileVolume }>();
  readonly #batch: NativeBatch;
  /** The ids that the file asks for, which no variant may take. */
  readonly #wanted = new Set<unknown>();
  /** How often each id has had to be varied. */
  readonly #variants = new Map<string, number>();

  constructor(
    private readonly store: Store,
    private readonly workshop: Workshop,
    private readonly options: LoadOptions,
  ) {
    this.#batch = store.batch();
  }

  async load(volumes: FileVolume[]): Promise<LoadResult> {
    try {
      const inputs = await this.#read(volumes);
      const total = volumes.length;
      let done = total - inputs.size;
      const onProgress = (share: number) => done + share < total && this.options.onProgress?.(done + share, total);
      for (let waiting = [...inputs.keys()]; waiting.length > 0; waiting = this.#takeOutdated()) {
        for (const volume of waiting) {
          const workshop = { ...this.workshop, onProgress };
          await this.#attempt(volume, () => this.#draft(volume, inputs.get(volume)!, workshop));
          onProgress(1);
          done++;
        }
      }
      this.#skipped.sort((a, b) => a.index - b.index);
      if (this.#skipped.length > 0 && !this.options.skipInvalid) throw refusal(this.#skipped, volumes.length);
      this.workshop.pacer.check();
      this.#commit();
      this.options.onProgress?.(total, total);
      return { added: [...this.#drafts.keys()], skipped: this.#skipped };
    } finally {
      this.#batch.delete();
    }
  }

  async #read(volumes: FileVolume[]): Promise<Map<FileVolume, ZoneInput>> {
    if (volumes.length > MOST_ZONES) {
      throw new GridError('too-large', `The file has ${volumes.length} volumes. The limit is ${MOST_ZONES}.`);
    }
    const inputs = new Map<FileVolume, ZoneInput>();
    let vertices = 0;
    for (const volume of volumes) {
      await this.#attempt(volume, () => {
        const input = volume.read();
        vertices += verticesOf(input.geometry);
        inputs.set(volume, input);
        this.#wanted.add(input.id ?? volume.sourceId);
      });
      if (vertices > MOST_VERTICES) {
        throw new GridError('too-large', `The file has more than ${MOST_VERTICES} vertices, which is the limit.`);
      }
    }
    return inputs;
  }

  async #attempt({ index, sourceId }: FileVolume, work: () => void | Promise<void>): Promise<void> {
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
    await this.workshop.pacer.breathe();
  }

  async #draft(volume: FileVolume, input: ZoneInput, workshop: Workshop): Promise<void> {
    const { group } = this.options;
    const base = String(input.id ?? volume.sourceId ?? `${group ?? 'zone'}-${volume.index}`);
    let id = base;
    while (this.#drafts.has(id) || this.#isTaken(id) || (id !== base && this.#wanted.has(id))) {
      this.#variants.set(base, (this.#variants.get(base) ?? 1) + 1);
      id = `${base}-${this.#variants.get(base)}`;
    }
    const fields = { ...input, sourceId: volume.sourceId, group };
    const draft = await draftPrism(fields, workshop, this.store.find(id)?.recipe.fingerprint);
    try {
      this.#drafts.set(id, { ...this.store.stage(this.#batch, id, draft), source: volume });
    } finally {
      draft.volume?.delete();
    }
  }

  /** Drops the drafts that other changes have overtaken, and returns their volumes for another try. */
  #takeOutdated(): FileVolume[] {
    const outdated: FileVolume[] = [];
    for (const { zone, recipe, source } of this.#drafts.values()) {
      const lostShape = !zone.bounds && this.store.find(zone.id)?.recipe.fingerprint !== recipe.fingerprint;
      if (!lostShape && !this.#isTaken(zone.id)) continue;
      this.#drafts.delete(zone.id);
      outdated.push(source);
    }
    return outdated;
  }

  /** By a zone that this load does not replace. */
  #isTaken(id: string): boolean {
    const entry = this.store.find(id);
    return entry !== undefined && (this.options.group === undefined || entry.zone.group !== this.options.group);
  }

  #commit(): void {
    const { store } = this;
    const { group } = this.options;
    const gone =
      group === undefined ? [] : store.zones.filter((zone) => zone.group === group && !this.#drafts.has(zone.id));
    const staged = [...this.#drafts.values()];
    store.checkRoomFor(staged.filter(({ zone }) => !store.find(zone.id)).length - gone.length);
    store.commit(this.#batch, staged);
    for (const { id } of gone) store.remove(id);
  }
}
