import type { ZoneInput } from '../api/zones.js';
import { refuseFields } from '../check.js';
import { toRgba } from '../color.js';
import type { NativeFootprint, NativeVolume } from '../runtime/native.js';
import { footprintOf } from './footprint.js';
import { REFERENCES } from './heights.js';
import { type ExactLimit, limitsOf, withChanges } from './limits.js';
import { snapshotOf } from './snapshot.js';
import type { Draft, Recipe, BuildContext } from './store.js';
import { scheduleOf } from './time.js';

export const DEFAULT_COLOR = '#e5484d';

const SHAPE_FIELDS = ['geometry', 'radius', 'lower', 'upper', 'reference'];

export async function prismOver(
  footprint: NativeFootprint,
  [lower, upper]: [ExactLimit, ExactLimit],
  context: BuildContext,
): Promise<NativeVolume> {
  const { heights } = context;
  const volume = footprint.prism(
    heights.native,
    lower.height,
    REFERENCES[lower.reference],
    upper.height,
    REFERENCES[upper.reference],
    heights.ceiling,
  );
  try {
    if ([lower, upper].some(({ reference }) => heights.constantOf(reference) === undefined))
      await heights.fetchUnder(volume, context);
    return volume;
  } catch (error) {
    volume.delete();
    throw error;
  }
}

function looksOf(input: ZoneInput): Omit<Draft, 'recipe'> {
  return { fields: input, palette: toRgba(input.color ?? DEFAULT_COLOR), schedule: scheduleOf(input.active) };
}

function recipeOf(input: ZoneInput, fingerprint: string): Recipe {
  return {
    fingerprint,
    async revise(changes, context, present) {
      refuseFields(changes, ['positions', 'times', 'route', 'codes', 'colors', 'values'], 'a polygon or a circle');
      const revised = withChanges(input, changes);
      const has = (field: string) => field in changes;
      if (!SHAPE_FIELDS.some(has)) return { ...looksOf(revised), recipe: recipeOf(revised, fingerprint) };
      const isMoved = has('geometry') || (has('radius') && Reflect.get(input.geometry, 'type') === 'Point');
      return draftPrism(revised, context, (other) => other === fingerprint, isMoved ? undefined : present);
    },
  };
}

/**
 * A zone with a footprint and two limits. If the fingerprint of its shape `isKnown`, the draft has no volume.
 * `present` gives the footprint in place of the geometry.
 */
export async function draftPrism(
  given: ZoneInput,
  context: BuildContext,
  isKnown?: (fingerprint: string) => boolean,
  present?: () => NativeFootprint,
): Promise<Draft> {
  const input = snapshotOf(given);
  const [limits, looks] = [limitsOf(input), looksOf(input)];
  const footprint = present?.() ?? (await footprintOf(input, context));
  try {
    const fingerprint = footprint.fingerprint() + limits.map((limit) => ` ${limit.height} ${limit.reference}`).join('');
    const volume = isKnown?.(fingerprint) ? undefined : await prismOver(footprint, limits, context);
    return { ...looks, volume, recipe: recipeOf(input, fingerprint) };
  } finally {
    footprint.delete();
  }
}
