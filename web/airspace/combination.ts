import type { CombinedInput, ZonesChange } from '../api/zones.js';
import type { Native, NativeAirspace, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import { nextTask } from '../runtime/pacer.js';
import { finishTask } from '../runtime/task.js';
import type { Commit } from './commit.js';
import type { AirspaceContext } from './context.js';
import type { BuildContext } from './draft.js';
import type { Entry } from './entry.js';
import { readForOtherRole } from './read-as.js';
import { timeOrAny } from './selection.js';
import { NO_ZONE, type Preparation, type Store } from './store.js';

export const LISTS = ['include', 'within', 'exclude'] as const;

const MEMBERS_AT_A_TIME = 512;

/** `Combination` of src/volume/combination.h. Its members are numbered right through the three lists. */
interface NativeCombination extends NativeTask {
  setMembers(airspace: NativeAirspace, numbersAndHandles: number[], time: number): void;
  setStaged(batch: NativeBatch, numbersAndPlaces: number[], time: number, keepsShapes: boolean): void;
  setEverywhere(numbers: number[], ceiling: number): void;
  copy(): NativeCombination;
  refit(): void;
  release(): boolean;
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
  entries: readonly Entry[];
  places: Map<string, number>;
}

/** The module's combination as it will be after a commit, but for the members that have to be looked up then. */
interface Prepared {
  change: ZonesChange;
  native: NativeCombination;
  outdated: Set<string>;
}

/** The module's combination, with its members by their ids. */
export class Combination {
  native: NativeCombination;
  /** For each list, the members' numbers by their ids. */
  readonly #numbers = LISTS.map(() => new Map<string, number>());
  /** The `readAs` of those that have one. */
  readonly #readings = new Map<string, string>();
  readonly #store: Store;
  readonly #time: number;
  #prepared?: Prepared;
  #isKeepIn = false;

  constructor(
    private readonly airspace: AirspaceContext,
    private readonly input: CombinedInput,
  ) {
    const { include, within, exclude, time } = input;
    this.#store = airspace.store;
    this.#time = timeOrAny(time);
    const module = airspace.engine.native as NativeCombining;
    this.native = module.combination(include.length, within?.length ?? 0, exclude?.length ?? 0, within != null);
  }

  get role(): 'keep-in' | 'keep-out' {
    return this.#isKeepIn ? 'keep-in' : 'keep-out';
  }

  get hasReadings(): boolean {
    return this.#readings.size > 0;
  }

  has(id: string): boolean {
    return this.#numbers.some((list) => list.has(id));
  }

  release(): void {
    retire(this.native, this.airspace);
  }

  /** Finds all the members. One that was read for the other role is refused, unless they are from a saved file. */
  async fill(context: BuildContext, mayBeAbsent: (id: string) => boolean, staged?: Staged): Promise<void> {
    let first = 0;
    for (const [place, name] of LISTS.entries()) {
      const ids = this.input[name] ?? [];
      for (let start = 0; start < ids.length; start += MEMBERS_AT_A_TIME) {
        const [members, changes]: number[][] = [[], []];
        for (let i = start; i < Math.min(start + MEMBERS_AT_A_TIME, ids.length); i++) {
          if (this.#numbers[place].has(ids[i])) continue;
          const change = staged?.places.get(ids[i]);
          const stored = mayBeAbsent(ids[i]) ? this.#store.find(ids[i]) : this.#store.byId(ids[i]);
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
  }

  /** With some members as the store now has them. Null if that changes nothing. */
  nextVolume(ids: string[]): NativeVolume | null {
    for (const id of ids) this.#prepared?.outdated.add(id);
    this.#lookUp(ids);
    if (this.native.isKeepIn() === this.#isKeepIn) {
      this.#distrust(ids);
    } else {
      // In the other role, each reading has to be judged anew.
      this.#isKeepIn = !this.#isKeepIn;
      this.#lookUp([...this.#readings.keys()]);
      this.#distrust(this.#readings.keys());
    }
    return this.native.nextVolume();
  }

  /** Makes a large commit's changes to a copy. */
  async prepare(commit: Commit, { pacer, defer }: Preparation): Promise<void> {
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
        if (!this.has(id)) continue;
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

  /** Swaps in the copy, if there is one for this step, and adds to `outdated` the members that it could not settle. */
  takePrepared(change: ZonesChange, outdated: Set<string>): boolean {
    const prepared = this.#prepared;
    if (prepared?.change !== change) return false;
    [this.native, prepared.native] = [prepared.native, this.native];
    for (const id of [...prepared.outdated, ...this.#readings.keys()]) outdated.add(id);
    this.#prepared = undefined;
    return true;
  }

  /** That in which the members of a list serve. */
  #roleIn(place: number): string {
    return this.#isKeepIn === (LISTS[place] === 'exclude') ? 'keep-out' : 'keep-in';
  }

  /** Adds each of a member's numbers to a list, with a value after each. */
  #list(id: string, value: number, pairs: number[]): void {
    for (const list of this.#numbers) if (list.has(id)) pairs.push(list.get(id)!, value);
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

/** Deletes a small one at once, and a large one between other tasks. */
function retire(combination: NativeCombination, airspace: AirspaceContext): void {
  if (airspace.isDestroyed() || combination.release()) return combination.delete();
  const end = airspace.own(() => combination.delete());
  const releaseTheRest = async () => {
    do await nextTask();
    while (!airspace.isDestroyed() && !combination.release());
  };
  releaseTheRest().then(end, end);
}
