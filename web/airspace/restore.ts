// The part of a load that only a saved airspace needs: corridors, cells and combined zones, which go into its batch.

import type { ErrorDetails } from '../api/errors.js';
import type { SkippedFeature } from '../api/files.js';
import type { CombinedInput, RouteInput, Zone } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import type { FileVolume } from '../formats/index.js';
import type { NativeBatch } from '../runtime/native.js';
import { mapped } from '../runtime/steps.js';
import { finishTask } from '../runtime/task.js';
import { draftCells } from './cells.js';
import { LISTS } from './combination.js';
import { draftCombined } from './combined.js';
import type { AirspaceContext } from './context.js';
import { draftCorridor } from './corridor.js';
import type { FileEntry } from './loaded-entry.js';
import { DEEPEST, type FollowingRecipe } from './members.js';
import type { BuildContext, Draft, Recipe } from './draft.js';
import { Entry } from './entry.js';

const ORIGIN = ['id', 'group', 'sourceId'];

class RestoredEntry extends Entry implements FileEntry {
  /** It is never taken for the shape that it replaces. */
  readonly fingerprint = NaN;
  draft!: Draft;

  constructor(
    readonly index: number,
    readonly sourceId: string | undefined,
    readonly group: string | undefined,
  ) {
    super('');
  }

  get wantedId(): string | undefined {
    return this.sourceId;
  }

  get recipe(): Recipe {
    return this.draft.recipe;
  }

  describe(): Partial<Zone> {
    return { ...this.draft.fields, ...(this.group !== undefined && { group: this.group }) };
  }
}

export class Restorer {
  isSavedFile = false;
  /** They wait for the ids of their members. `skipIncomplete` puts each after those within it. */
  readonly #combined = new Map<RestoredEntry, CombinedInput>();
  /** The entries of the file by the ids that they ask for, and the ids that they had when those were linked. */
  readonly #links = new Map<string, [FileEntry, string]>();
  /** The store's revision then. */
  #linkedAt = -1;

  /** `entries` has one for each change in the batch. */
  constructor(
    private readonly airspace: AirspaceContext,
    private readonly context: BuildContext,
    private readonly batch: NativeBatch,
    private readonly entries: FileEntry[],
  ) {}

  get hasCombined(): boolean {
    return this.#combined.size > 0;
  }

  /** Returns the prisms, which the loader builds. */
  async takeFrom(
    volumes: FileVolume[],
    group: string | undefined,
    skip: (volume: FileVolume, error: unknown) => void,
  ): Promise<FileVolume[]> {
    if (!volumes.some(({ saved }) => saved)) return volumes;
    this.isSavedFile = true;
    const prisms: FileVolume[] = [];
    for (const volume of volumes) {
      if ((volume.saved?.kind ?? 'prism') === 'prism') prisms.push(volume);
      else await this.#add(volume, group).catch((error: unknown) => skip(volume, error));
    }
    return prisms;
  }

  /** With those that are not yet in the batch, in the order of the file. */
  inOrder(): FileEntry[] {
    if (!this.isSavedFile) return this.entries;
    return this.entries.concat([...this.#combined.keys()]).sort((a, b) => a.index - b.index);
  }

  /** Without a member, a combined zone would have another shape. So it is skipped too, and so is one within itself. */
  skipIncomplete(skipped: SkippedFeature[]): void {
    if (!this.hasCombined) return;
    const lost = new Set(skipped.map(({ id }) => id));
    const unsettled = new Map([...this.#combined].map(([entry, input]) => [entry, membersOf(input)]));
    const skip = (entry: RestoredEntry, reason: string, details: ErrorDetails) => {
      skipped.push({ index: entry.index, id: entry.wantedId, code: 'invalid-file', reason, details });
      lost.add(entry.wantedId);
      this.#combined.delete(entry);
    };
    for (let depth = 0; depth < DEEPEST && unsettled.size > 0; depth++) {
      const open = new Set([...unsettled.keys()].map(({ wantedId }) => wantedId));
      for (const [entry, members] of unsettled) {
        if (members.some((id) => open.has(id))) continue;
        unsettled.delete(entry);
        const member = lost.size > 0 ? members.find((id) => lost.has(id)) : undefined;
        const input = this.#combined.get(entry)!;
        this.#combined.delete(entry);
        if (member === undefined) this.#combined.set(entry, input);
        else
          skip(entry, `Its member ${shown(member)} cannot be loaded.`, {
            problem: 'lost-member',
            id: entry.wantedId,
            member,
          });
      }
    }
    for (const entry of unsettled.keys()) {
      const details = { problem: 'own-member', id: entry.wantedId, limit: DEEPEST };
      skip(entry, `It is a member of itself, or is nested more than ${DEEPEST} deep.`, details);
    }
  }

  /** Once all have their ids. Each is built on the volumes in the batch, after the combined zones within it. */
  async stageCombined(all: readonly FileEntry[]): Promise<void> {
    if (!this.hasCombined) return;
    const { pacer } = this.context;
    this.#linkedAt = this.airspace.store.revision;
    for (const [place, entry] of all.entries()) {
      if (entry.wantedId !== undefined && !this.#links.has(entry.wantedId))
        this.#links.set(entry.wantedId, [entry, entry.id]);
      if (place % 1024 === 0) await pacer.yieldIfDue();
    }
    const staged = { batch: this.batch, entries: this.entries, places: new Map<string, number>() };
    for (const [entry, input] of this.#combined) {
      for (let place = staged.places.size; place < this.entries.length; place++) {
        staged.places.set(this.entries[place].id, place);
        if (place % 1024 === 0) await pacer.yieldIfDue();
      }
      const linked = { ...input, id: entry.id };
      for (const name of LISTS) {
        const ids: unknown = input[name];
        if (Array.isArray(ids))
          linked[name] = await pacer.run(mapped(ids, (id: string) => this.#links.get(id)?.[1] ?? id));
      }
      const context = { ...this.context, onProgress: undefined };
      this.#stage(entry, await draftCombined(this.airspace, linked, context, undefined, staged));
    }
    await finishTask(this.batch, { pacer });
  }

  /** Right before the commit. */
  link(): void {
    for (const [entry, id] of this.#linkedAt === this.airspace.store.revision ? [] : this.#links.values()) {
      if (entry.id !== id)
        throw new GridError('duplicate-id', `The id ${shown(id)} came into use during the load.`, { id });
    }
    for (const { id, recipe } of this.#combined.keys()) (recipe as FollowingRecipe).members.id = id;
  }

  /** Frees the combinations that did not come into the store. */
  release(): void {
    for (const entry of this.#combined.keys()) (entry.draft as Draft | undefined)?.release?.();
  }

  async #add({ index, sourceId, zone, saved }: FileVolume, group: string | undefined): Promise<void> {
    await this.context.pacer.wait(this.airspace.engine.link('computing'));
    const { role, ...fields } = zone as Partial<Zone>;
    const entry = new RestoredEntry(index, sourceId, group ?? fields.group);
    entry.visible = saved!.visible;
    const input = Object.fromEntries(Object.entries(fields).filter(([name]) => !ORIGIN.includes(name))) as object;
    // Its members decide the role of a combined zone.
    if (saved!.kind === 'combined') return void this.#combined.set(entry, input as CombinedInput);
    if (role === 'keep-in')
      throw new GridError('invalid-option', 'A corridor or a set of cells is always keep-out.', {
        problem: 'bad-value',
        name: 'role',
        value: role,
      });
    const context = { ...this.context, onProgress: undefined };
    const drafting =
      saved!.kind === 'corridor' ? draftCorridor(input as RouteInput, context) : draftCells(input, context);
    const draft = await drafting;
    try {
      this.#stage(entry, draft);
    } finally {
      draft.release?.();
    }
    await context.pacer.yieldIfDue();
  }

  #stage(entry: RestoredEntry, draft: Draft): void {
    entry.draft = draft;
    try {
      this.airspace.store.stage(this.batch, draft);
      this.entries.push(entry);
    } finally {
      draft.volume?.delete();
    }
  }
}

function membersOf(input: CombinedInput): string[] {
  return ([] as string[]).concat(...LISTS.map((name) => input[name] ?? []));
}
