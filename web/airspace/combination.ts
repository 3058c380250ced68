import type { CombinedInput } from '../api/zones.js';
import type { Native, NativeAirspace, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import { nextTask } from '../runtime/pacer.js';
import type { AirspaceContext } from './context.js';

/** `Combination` of src/volume/combination.h. Its members are numbered right through the three lists. */
export interface NativeCombination extends NativeTask {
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

export function createCombination(module: Native, { include, within, exclude }: CombinedInput): NativeCombination {
  const counts = [include.length, within?.length ?? 0, exclude?.length ?? 0] as const;
  return (module as NativeCombining).combination(...counts, within != null);
}

/** Deletes a small one at once, and a large one between other tasks. */
export function retire(combination: NativeCombination, airspace: AirspaceContext): void {
  if (airspace.isDestroyed() || combination.release()) return combination.delete();
  const end = airspace.own(() => combination.delete());
  const releaseTheRest = async () => {
    do await nextTask();
    while (!airspace.isDestroyed() && !combination.release());
  };
  releaseTheRest().then(end, end);
}
