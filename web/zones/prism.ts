import type { ZoneInput } from '../api/zones.js';
import { toRgba } from '../color.js';
import type { NativeFootprint, NativeVolume } from '../core/native.js';
import { footprintOf } from './footprint.js';
import { type ExactLimit, limitsOf } from './limits.js';
import type { Draft, Recipe, Workshop } from './store.js';
import { scheduleOf } from './time.js';

export const DEFAULT_COLOR = '#e5484d';

const SHAPE_FIELDS = ['geometry', 'radius', 'lower', 'upper', 'reference'];

export async function prismOver(
  footprint: NativeFootprint,
  limits: [ExactLimit, ExactLimit],
  { heights, pacer, onProgress }: Workshop,
): Promise<NativeVolume> {
  const constants = limits.map(({ reference }) => heights.constantOf(reference));
  const [lower, upper] = limits.map(({ height }, i) => height + (constants[i] ?? 0));
  const varying = [...new Set(limits.filter((_, i) => constants[i] === undefined).map(({ reference }) => reference))];
  if (varying.length === 0) return footprint.flatPrism(lower, upper, heights.ceiling);

  const points = footprint.survey(Math.min(...varying.map((reference) => heights.spacingOf(reference))));
  const surfaces = new Map<string, Float64Array>();
  for (const reference of varying) {
    const report = (done: number) => onProgress?.((surfaces.size + (2 * done) / points.length) / varying.length);
    surfaces.set(reference, await heights.sample(reference, points, pacer, report));
  }
  const [below, above] = limits.map(({ reference }) => surfaces.get(reference) ?? new Float64Array());
  return footprint.surveyedPrism(lower, below, upper, above, heights.ceiling);
}

function looksOf(input: ZoneInput): Omit<Draft, 'recipe'> {
  return { fields: input, palette: toRgba(input.color ?? DEFAULT_COLOR), schedule: scheduleOf(input.active) };
}

function recipeOf(input: ZoneInput, fingerprint: string): Recipe {
  return {
    fingerprint,
    async revise(changes, workshop) {
      const revised = { ...input, ...changes };
      if (SHAPE_FIELDS.some((field) => field in changes)) return draftPrism(revised, workshop, fingerprint);
      return { ...looksOf(revised), recipe: recipeOf(revised, fingerprint) };
    },
  };
}

/** A zone with a footprint and two limits. If its shape has the fingerprint `known`, the draft has no volume. */
export async function draftPrism(given: ZoneInput, workshop: Workshop, known?: string): Promise<Draft> {
  // Read before the first wait, since the caller may go on to reuse its objects.
  const input = { ...given };
  const [limits, looks] = [limitsOf(input), looksOf(input)];
  const footprint = await footprintOf(input, workshop);
  try {
    const fingerprint = footprint.fingerprint() + limits.map((limit) => ` ${limit.height} ${limit.reference}`).join('');
    const volume = fingerprint === known ? undefined : await prismOver(footprint, limits, workshop);
    return { ...looks, volume, recipe: recipeOf(input, fingerprint) };
  } finally {
    footprint.delete();
  }
}
