import type { CombinedInput, ZonesChange } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import type { Native, NativeAirspace, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import { finishTask } from '../runtime/task.js';
import type { AirspaceContext } from './context.js';
import { readForOtherRole } from './read-as.js';
import { timeOrAny } from './selection.js';
import type { BuildContext, Draft, Recipe } from './draft.js';
import { NO_ZONE, type Store } from './store.js';

export const LISTS = ['include', 'within', 'exclude'] as const;

const MEMBERS_AT_A_TIME = 2048;
export const DEEPEST = 16;

/** `Combination` of src/volume/combination.h. */
interface NativeCombination extends NativeTask {
  setMembers(airspace: NativeAirspace, numbersAndHandles: number[], time: number): void;
  setStaged(batch: NativeBatch, numbersAndPlaces: number[], time: number): void;
  nextVolume(): NativeVolume | null;
  isKeepIn(): boolean;
  turnsRoles(): boolean;
}

interface NativeCombining extends Native {
  combination(included: number, within: number, excluded: number, isRestricted: boolean): NativeCombination;
}

/** Zones that come into the store together with a combined zone, with their places in the batch by their ids. */
export interface Staged {
  batch: NativeBatch;
  places: Map<string, number>;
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
  readonly native: NativeCombination;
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
  #isUpdating = false;
  /** Until it has heard of the step that stores its staged members. */
  #isStaged = false;

  constructor(
    airspace: AirspaceContext,
    private readonly input: CombinedInput,
  ) {
    const { include, within, exclude, time } = input;
    const store = (this.#store = airspace.store);
    this.#time = timeOrAny(time);
    const module = airspace.engine.native as NativeCombining;
    this.native = module.combination(include.length, within?.length ?? 0, exclude?.length ?? 0, within != null);
    if (!inUse.has(store)) inUse.set(store, new Set());
    store.needsOtherOutlines = () => [...inUse.get(store)!].some(({ native }) => native.turnsRoles());
    const unfollow = store.follow((change) => this.#hear(change));
    this.end = airspace.own(() => {
      unfollow();
      inUse.get(store)!.delete(this);
      this.native.delete();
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
          const entry = mayBeAbsent ? this.#store.find(ids[i]) : this.#store.byId(ids[i]);
          this.#numbers[place].set(ids[i], first + i);
          if (entry?.readAs && !staged?.places.has(ids[i])) this.#readings.set(ids[i], entry.readAs);
          const change = staged?.places.get(ids[i]);
          if (change === undefined) members.push(first + i, entry?.handle ?? NO_ZONE);
          else changes.push(first + i, change);
        }
        this.native.setMembers(this.#store.native, members, this.#time);
        if (staged) this.native.setStaged(staged.batch, changes, this.#time);
        await context.pacer.yieldIfDue();
      }
      first += ids.length;
    }
    await finishTask(this.native, context);
    for (const [id, readAs] of this.#readings) {
      const isMisused = (list: Map<string, number>, place: number) => list.has(id) && this.#roleIn(place) !== readAs;
      if (this.#numbers.some(isMisused)) throw readForOtherRole(id, readAs);
    }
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
    return this.native.isKeepIn() === (LISTS[place] === 'exclude') ? 'keep-out' : 'keep-in';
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

  #hear({ added, changed, removed }: ZonesChange): void {
    const isOwnStep = this.#isStaged && !this.#isUpdating && [added, changed].some((ids) => ids.includes(this.id!));
    if (isOwnStep) this.#isStaged = false;
    for (const ids of isOwnStep ? [removed] : [added, changed, removed])
      for (const id of ids) if (this.#has(id)) this.#outdated.add(id);
    // A combined zone comes into the store by itself.
    this.id ??= [added[0], changed[0]].find((id) => this.#recipeAt(id));
    if (this.id === undefined || this.#isUpdating) return;
    const recipe = this.#recipeAt(this.id);
    if (!recipe) return this.end();
    inUse.get(this.#store)!.add(this);
    if (this.#outdated.size > 0) this.#update(this.id, recipe);
  }

  #update(own: string, recipe: FollowingRecipe): void {
    const members: number[] = [];
    for (const id of this.#outdated) {
      const { handle = NO_ZONE, readAs } = this.#store.find(id) ?? {};
      if (readAs) this.#readings.set(id, readAs);
      else this.#readings.delete(id);
      for (const [place, list] of this.#numbers.entries()) {
        // One that has come back too large to be trusted lets no aircraft in.
        const isTooLarge = readAs === 'keep-out' && LISTS[place] !== 'include' && this.#roleIn(place) === 'keep-in';
        if (list.has(id)) members.push(list.get(id)!, isTooLarge ? NO_ZONE : handle);
      }
    }
    this.native.setMembers(this.#store.native, members, this.#time);
    this.#outdated.clear();
    const volume = this.native.nextVolume();
    this.#isUpdating = true;
    try {
      if (volume) this.#store.put(own, { ...recipe.draft(), volume });
    } finally {
      this.#isUpdating = false;
      volume?.delete();
    }
  }
}
