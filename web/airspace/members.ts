import type { CombinedInput, ZonesChange } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import type { NativeBatch } from '../runtime/native.js';
import { finishTask } from '../runtime/task.js';
import { createCombination, type NativeCombination, retire } from './combination.js';
import type { Commit } from './commit.js';
import type { AirspaceContext } from './context.js';
import { readForOtherRole } from './read-as.js';
import { timeOrAny } from './selection.js';
import type { BuildContext, Draft, Recipe } from './draft.js';
import type { Entry } from './entry.js';
import { NO_ZONE, type Preparation, type Store } from './store.js';

export const LISTS = ['include', 'within', 'exclude'] as const;

const MEMBERS_AT_A_TIME = 512;
export const DEEPEST = 16;

/** Zones that come into the store together with a combined zone, with their places in the batch by their ids. */
export interface Staged {
  batch: NativeBatch;
  entries: readonly Entry[];
  places: Map<string, number>;
}

/** A combination as it will be after a commit, but for the members that have to be looked up then. */
interface Prepared {
  change: ZonesChange;
  native: NativeCombination;
  outdated: Set<string>;
}

/** That of a combined zone. */
export interface FollowingRecipe extends Recipe {
  members: Members;
  /** The zone as it is, but for its volume. */
  draft(): Draft;
}

/** Those of each airspace's combined zones. */
const inUse = new WeakMap<Store, Set<Members>>();

/** Keeps one combined zone's volume in step with the zones that have its members' ids. */
export class Members {
  native: NativeCombination;
  /** Stops following, and frees the combination. */
  readonly end: () => void;
  /** Of its zone, once that is in the store. */
  id?: string;
  /** For each list, the members' numbers by their ids. */
  readonly #numbers = LISTS.map(() => new Map<string, number>());
  /** The `readAs` of those that have one. */
  readonly #readings = new Map<string, string>();
  readonly #outdated = new Set<string>();
  readonly #store: Store;
  readonly #time: number;
  #prepared?: Prepared;
  #isKeepIn = false;
  #isUpdating = false;
  /** Until it has heard of the step that stores its staged members. */
  #isStaged = false;

  constructor(
    private readonly airspace: AirspaceContext,
    private readonly input: CombinedInput,
  ) {
    const store = (this.#store = airspace.store);
    this.#time = timeOrAny(input.time);
    this.native = createCombination(airspace.engine.native, input);
    if (!inUse.has(store)) inUse.set(store, new Set());
    store.needsOtherOutlines = () => [...inUse.get(store)!].some(({ native }) => native.turnsRoles());
    const unfollow = store.follow({
      hear: (change) => this.#hear(change),
      prepare: (...given) => this.#prepare(...given),
    });
    this.end = airspace.own(() => {
      unfollow();
      inUse.get(store)!.delete(this);
      retire(this.native, airspace);
    });
  }

  /** Those of `earlier` ones may be gone, and with `staged` any may. Any other id must be that of a zone. */
  async build(context: BuildContext, earlier?: Members, staged?: Staged): Promise<void> {
    this.#isStaged = staged !== undefined;
    let first = 0;
    for (const [place, name] of LISTS.entries()) {
      const ids = this.input[name] ?? [];
      for (let start = 0; start < ids.length; start += MEMBERS_AT_A_TIME) {
        const [members, changes]: number[][] = [[], []];
        for (let i = start; i < Math.min(start + MEMBERS_AT_A_TIME, ids.length); i++) {
          if (this.#numbers[place].has(ids[i])) continue;
          const mayBeAbsent = staged ?? (earlier && earlier.#has(ids[i]));
          const change = staged?.places.get(ids[i]);
          const stored = mayBeAbsent ? this.#store.find(ids[i]) : this.#store.byId(ids[i]);
          const entry = change === undefined ? stored : staged!.entries[change];
          this.#numbers[place].set(ids[i], first + i);
          if (entry?.readAs) this.#readings.set(ids[i], entry.readAs);
          if (change === undefined) members.push(first + i, entry?.handle ?? NO_ZONE);
          else changes.push(first + i, change);
        }
        this.native.setMembers(this.#store.native, members, this.#time);
        if (staged) this.native.setStaged(staged.batch, changes, this.#time, false);
        await context.pacer.yieldIfDue();
      }
      first += ids.length;
    }
    await finishTask(this.native, context);
    this.#isKeepIn = this.native.isKeepIn();
    for (const [id, readAs] of staged ? [] : this.#readings) {
      const isMisused = (list: Map<string, number>, place: number) => list.has(id) && this.#roleIn(place) !== readAs;
      if (this.#numbers.some(isMisused)) throw readForOtherRole(id, readAs);
    }
    this.#distrust(this.#readings.keys());
    if (this.#depthWithout(earlier?.id ?? this.input.id, new Map()) > DEEPEST) {
      const cure = 'List the zones in fewer combinations.';
      throw new GridError('too-large', `Combined zones are nested more than ${DEEPEST} deep. ${cure}`, {
        what: 'nesting',
        limit: DEEPEST,
      });
    }
  }

  get hasReadings(): boolean {
    return this.#readings.size > 0;
  }

  /** That in which the members of a list serve. */
  #roleIn(place: number): string {
    return this.#isKeepIn === (LISTS[place] === 'exclude') ? 'keep-out' : 'keep-in';
  }

  #has(id: string): boolean {
    return this.#numbers.some((list) => list.has(id));
  }

  /** Throws if the zone with the id `own` is among its members, or among theirs. */
  #depthWithout(own: string | undefined, known: Map<Members, number>): number {
    if (own !== undefined && this.#has(own)) {
      throw new GridError('invalid-option', `The zone ${shown(own)} cannot be a member of itself.`, {
        problem: 'own-member',
        id: own,
      });
    }
    if (known.has(this)) return known.get(this)!;
    known.set(this, Infinity);
    let depth = 1;
    for (const other of inUse.get(this.#store)!) {
      if (this.#has(other.id!)) depth = Math.max(depth, 1 + other.#depthWithout(own, known));
    }
    known.set(this, depth);
    return depth;
  }

  #recipeAt(id: string | undefined): FollowingRecipe | undefined {
    const recipe =
      id === undefined ? undefined : (this.#store.find(id)?.recipe as Partial<FollowingRecipe> | undefined);
    return recipe?.members === this ? (recipe as FollowingRecipe) : undefined;
  }

  /** Makes a large commit's changes to a copy of the combination. */
  async #prepare(commit: Commit, { pacer, defer }: Preparation): Promise<void> {
    if (!this.#recipeAt(this.id)) return;
    const { batch, change, slots, handles, sameShapes } = commit;
    const prepared = (this.#prepared = { change, native: this.native.copy(), outdated: new Set<string>() });
    defer(() => {
      if (this.#prepared === prepared) this.#prepared = undefined;
      retire(prepared.native, this.airspace);
    });
    const { native } = prepared;
    for (let place = 0, same = 0; place < handles.length; await pacer.yieldIfDue()) {
      const [reshaped, restyled]: number[][] = [[], []];
      for (const end = Math.min(place + MEMBERS_AT_A_TIME, handles.length); place < end; place++) {
        const isSameShape = sameShapes[same] === place;
        if (isSameShape) same++;
        const id = slots[place].idOf(handles[place]);
        if (!this.#has(id)) continue;
        if (slots[place].entryOf(handles[place]).readAs) prepared.outdated.add(id);
        this.#list(id, place, isSameShape ? restyled : reshaped);
      }
      native.setStaged(batch, reshaped, this.#time, false);
      native.setStaged(batch, restyled, this.#time, true);
      native.refit();
    }
    for (let first = 0; first < change.removed.length; await pacer.yieldIfDue()) {
      const members: number[] = [];
      for (const id of change.removed.slice(first, (first += MEMBERS_AT_A_TIME))) {
        this.#list(id, NO_ZONE, members);
      }
      native.setMembers(this.#store.native, members, this.#time);
      native.refit();
    }
    await finishTask(native, { pacer });
  }

  /** Adds each of a member's numbers to a list, with a value after each. */
  #list(id: string, value: number, pairs: number[]): void {
    for (const list of this.#numbers) if (list.has(id)) pairs.push(list.get(id)!, value);
  }

  #hear(change: ZonesChange): void {
    const { added, changed, removed } = change;
    // A combined zone comes into the store by itself.
    this.id ??= [added[0], changed[0]].find((id) => this.#recipeAt(id));
    const recipe = this.#recipeAt(this.id);
    if (this.id !== undefined && !recipe) return this.end();

    const prepared = this.#prepared;
    if (prepared?.change === change) {
      [this.native, prepared.native] = [prepared.native, this.native];
      for (const id of [...prepared.outdated, ...this.#readings.keys()]) this.#outdated.add(id);
      this.#prepared = undefined;
    } else {
      const isOwnStep = this.#isStaged && !this.#isUpdating && [added, changed].some((ids) => ids.includes(this.id!));
      if (isOwnStep) this.#isStaged = false;
      for (const ids of isOwnStep ? [removed] : [added, changed, removed])
        for (const id of ids) if (this.#has(id)) this.#outdated.add(id);
    }
    if (!recipe || this.#isUpdating) return;
    inUse.get(this.#store)!.add(this);
    if (prepared?.change === change) this.#update(recipe);
    // A member that is combined too may change on hearing of this one's change.
    while (this.#outdated.size > 0) this.#update(recipe);
  }

  #update(recipe: FollowingRecipe): void {
    const ids = [...this.#outdated];
    this.#outdated.clear();
    for (const id of ids) this.#prepared?.outdated.add(id);
    this.#lookUp(ids);
    const hasTurned = this.native.isKeepIn() !== this.#isKeepIn;
    if (hasTurned) this.#isKeepIn = !this.#isKeepIn;
    if (hasTurned) this.#lookUp([...this.#readings.keys()]);
    this.#distrust(hasTurned ? this.#readings.keys() : ids);

    const volume = this.native.nextVolume();
    this.#isUpdating = true;
    try {
      if (volume) this.#store.put(this.id!, { ...recipe.draft(), volume });
    } finally {
      this.#isUpdating = false;
      volume?.delete();
    }
  }

  /** Takes some members as the store has them. */
  #lookUp(ids: string[]): void {
    const members: number[] = [];
    for (const id of ids) {
      const { handle = NO_ZONE, readAs } = this.#store.find(id) ?? {};
      if (readAs) this.#readings.set(id, readAs);
      else this.#readings.delete(id);
      this.#list(id, handle, members);
    }
    this.native.setMembers(this.#store.native, members, this.#time);
  }

  /** A member that was read for the other role than it serves in is taken to be nowhere, or else everywhere. */
  #distrust(ids: Iterable<string>): void {
    const [nowhere, everywhere]: number[][] = [[], []];
    for (const id of ids) {
      const readAs = this.#readings.get(id);
      for (const [place, list] of this.#numbers.entries()) {
        if (!readAs || !list.has(id) || readAs === this.#roleIn(place)) continue;
        if (readAs === 'keep-in') everywhere.push(list.get(id)!);
        else nowhere.push(list.get(id)!, NO_ZONE);
      }
    }
    if (nowhere.length > 0) this.native.setMembers(this.#store.native, nowhere, this.#time);
    if (everywhere.length > 0) this.native.setEverywhere(everywhere, this.airspace.heights.ceiling);
  }
}
