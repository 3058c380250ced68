import type { CombinedInput, ZonesChange } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import { Combination, type Staged } from './combination.js';
import type { AirspaceContext } from './context.js';
import type { BuildContext, Draft, Recipe } from './draft.js';
import type { Store } from './store.js';

export const DEEPEST = 16;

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
  readonly combination: Combination;
  /** Stops following, and frees the combination. */
  readonly end: () => void;
  /** Of its zone, once that is in the store. */
  id?: string;
  readonly #outdated = new Set<string>();
  readonly #store: Store;
  #isUpdating = false;
  /** Until it has heard of the step that stores its staged members. */
  #isStaged = false;

  constructor(
    airspace: AirspaceContext,
    private readonly input: CombinedInput,
  ) {
    const store = (this.#store = airspace.store);
    this.combination = new Combination(airspace, input);
    if (!inUse.has(store)) inUse.set(store, new Set());
    store.needsOtherOutlines = () => [...inUse.get(store)!].some(({ combination }) => combination.native.turnsRoles());
    const unfollow = store.follow({
      hear: (change) => this.#hear(change),
      prepare: async (commit, preparation) => {
        if (this.#recipeAt(this.id)) await this.combination.prepare(commit, preparation);
      },
    });
    this.end = airspace.own(() => {
      unfollow();
      inUse.get(store)!.delete(this);
      this.combination.release();
    });
  }

  /** Those of `earlier` ones may be gone, and with `staged` any may. Any other id must be that of a zone. */
  async build(context: BuildContext, earlier?: Members, staged?: Staged): Promise<void> {
    this.#isStaged = staged !== undefined;
    await this.combination.fill(context, (id) => staged !== undefined || earlier?.combination.has(id) === true, staged);
    if (this.#depthWithout(earlier?.id ?? this.input.id, new Map()) > DEEPEST) {
      const cure = 'List the zones in fewer combinations.';
      throw new GridError('too-large', `Combined zones are nested more than ${DEEPEST} deep. ${cure}`, {
        what: 'nesting',
        limit: DEEPEST,
      });
    }
  }

  /** Throws if the zone with the id `own` is among its members, or among theirs. */
  #depthWithout(own: string | undefined, known: Map<Members, number>): number {
    if (own !== undefined && this.combination.has(own)) {
      throw new GridError('invalid-option', `The zone ${shown(own)} cannot be a member of itself.`, {
        problem: 'own-member',
        id: own,
      });
    }
    if (known.has(this)) return known.get(this)!;
    known.set(this, Infinity);
    let depth = 1;
    for (const other of inUse.get(this.#store)!) {
      if (this.combination.has(other.id!)) depth = Math.max(depth, 1 + other.#depthWithout(own, known));
    }
    known.set(this, depth);
    return depth;
  }

  #recipeAt(id: string | undefined): FollowingRecipe | undefined {
    const recipe =
      id === undefined ? undefined : (this.#store.find(id)?.recipe as Partial<FollowingRecipe> | undefined);
    return recipe?.members === this ? (recipe as FollowingRecipe) : undefined;
  }

  #hear(change: ZonesChange): void {
    const { added, changed, removed } = change;
    // A combined zone comes into the store by itself.
    this.id ??= [added[0], changed[0]].find((id) => this.#recipeAt(id));
    const recipe = this.#recipeAt(this.id);
    if (this.id !== undefined && !recipe) return this.end();

    const wasPrepared = this.combination.takePrepared(change, this.#outdated);
    if (!wasPrepared) {
      const isOwnStep = this.#isStaged && !this.#isUpdating && [added, changed].some((ids) => ids.includes(this.id!));
      if (isOwnStep) this.#isStaged = false;
      for (const ids of isOwnStep ? [removed] : [added, changed, removed])
        for (const id of ids) if (this.combination.has(id)) this.#outdated.add(id);
    }
    if (!recipe || this.#isUpdating) return;
    inUse.get(this.#store)!.add(this);
    if (wasPrepared) this.#update(recipe);
    // A member that is combined too may change on hearing of this one's change.
    while (this.#outdated.size > 0) this.#update(recipe);
  }

  #update(recipe: FollowingRecipe): void {
    const volume = this.combination.nextVolume([...this.#outdated]);
    this.#outdated.clear();
    this.#isUpdating = true;
    try {
      if (volume) this.#store.put(this.id!, { ...recipe.draft(), volume });
    } finally {
      this.#isUpdating = false;
      volume?.delete();
    }
  }
}
