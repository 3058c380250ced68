import type { AirspaceOptions, Ground, HeightModel, Reference } from '../api/ground.js';
import { checkObject, isObject } from '../check.js';
import { parts } from '../runtime/parts.js';
import { GridError, messageOf, shown } from '../error.js';
import type { Pacer } from '../runtime/pacer.js';

const POINTS_AT_A_TIME = 4096;
/** Metres. The geoid rises by a few centimetres in this distance. */
const GEOID_SPACING = 500;

export function checkedReference(reference: Reference | undefined, name: string): Reference {
  if (reference === 'ellipsoid' || reference === 'msl' || reference === 'ground') return reference;
  const cure = "Pass reference: 'ground', 'msl' (sea level) or 'ellipsoid'.";
  throw reference == null
    ? new GridError('missing-reference', `${name} does not say what it is measured from. ${cure}`)
    : new GridError('invalid-limit', `${name} has the reference ${shown(reference)}. ${cure}`);
}

function checkModel(model: HeightModel, name: string): void {
  if (typeof model === 'function' || Number.isFinite(model)) return;
  throw new GridError('invalid-option', `${name} is ${shown(model)}, and must be a number of metres or a function.`);
}

let loadedGeoid: Awaited<ReturnType<typeof parts.geoid>> | undefined;

async function egm96(lonLat: Float64Array): Promise<Float64Array> {
  loadedGeoid ??= await parts.geoid();
  return loadedGeoid.default(lonLat);
}

/** How high the ground and sea level are above the ellipsoid, by an airspace's models. */
export class Heights {
  readonly ceiling: number;
  readonly #ground?: Ground;
  readonly #geoid: HeightModel;

  constructor(options: AirspaceOptions) {
    checkObject(options, 'The options');
    const { ground, geoid = egm96, ceiling = 20_000 } = options;
    if (ground !== undefined) {
      if (!isObject(ground) || (ground.reference !== 'ellipsoid' && ground.reference !== 'msl')) {
        const message = "ground must be { height, reference }, where the reference is 'ellipsoid' or 'msl'.";
        throw new GridError('missing-reference', message);
      }
      checkModel(ground.height, 'ground.height');
      if (ground.spacing !== undefined && !(ground.spacing >= 1)) {
        throw new GridError('invalid-option', `ground.spacing is ${shown(ground.spacing)}, and must be 1 m or more.`);
      }
    }
    checkModel(geoid, 'geoid');
    if (!Number.isFinite(ceiling)) {
      throw new GridError('invalid-option', `ceiling is ${shown(ceiling)}, and must be a number of metres.`);
    }
    this.#ground = ground && { ...ground };
    this.#geoid = geoid;
    this.ceiling = ceiling;
  }

  /** The height of a reference, if it is the same everywhere. */
  constantOf(reference: Reference): number | undefined {
    const models = this.#modelsOf(reference).map(([, model]) => model);
    return models.every((model) => typeof model === 'number') ? models.reduce((a, b) => a + b, 0) : undefined;
  }

  /** How far apart to sample a reference, in metres. */
  spacingOf(reference: Reference): number {
    const isTerrain = reference === 'ground' && typeof this.#ground?.height === 'function';
    return isTerrain ? (this.#ground?.spacing ?? 30) : GEOID_SPACING;
  }

  /** The height of a reference at each of lon, lat, lon, lat, …. `onProgress` hears how many points are done. */
  async sample(
    reference: Reference,
    lonLat: Float64Array,
    pacer: Pacer,
    onProgress?: (done: number) => void,
  ): Promise<Float64Array> {
    const models = this.#modelsOf(reference);
    const heights = new Float64Array(lonLat.length / 2);
    for (let first = 0; first < heights.length; first += POINTS_AT_A_TIME) {
      const end = Math.min(first + POINTS_AT_A_TIME, heights.length);
      for (const [name, model] of models) {
        const batch = await pacer.wait(ask(name, model, lonLat.subarray(2 * first, 2 * end)));
        for (let i = first; i < end; i++) heights[i] += batch[i - first];
      }
      onProgress?.(end);
      await pacer.yieldIfDue();
    }
    return heights;
  }

  /** Those whose heights add up to the reference's. */
  #modelsOf(reference: Reference): [name: string, model: HeightModel][] {
    if (reference === 'ellipsoid') return [];
    if (reference === 'msl') return [['geoid', this.#geoid]];
    if (this.#ground) return [['ground', this.#ground.height], ...this.#modelsOf(this.#ground.reference)];
    throw new GridError(
      'missing-ground',
      'A height above the ground needs a model of the ground. Pass ground: { height, reference } to createAirspace.',
    );
  }
}

async function ask(name: string, model: HeightModel, lonLat: Float64Array): Promise<ArrayLike<number>> {
  const count = lonLat.length / 2;
  if (typeof model === 'number') return new Float64Array(count).fill(model);
  let heights;
  try {
    heights = await model(lonLat.slice());
  } catch (cause) {
    throw new GridError('invalid-model', `The ${name} model failed: ${messageOf(cause)}`, { cause });
  }
  const cure = 'It must give a number of metres for each lon, lat pair.';
  if (heights?.length !== count) {
    const given = heights?.length === undefined ? shown(heights) : `${heights.length} heights`;
    throw new GridError('invalid-model', `The ${name} model gave ${given} for ${count} points. ${cure}`);
  }
  for (let i = 0; i < count; i++) {
    if (Number.isFinite(heights[i])) continue;
    const place = `${lonLat[2 * i]}, ${lonLat[2 * i + 1]}`;
    throw new GridError('invalid-model', `The ${name} model gave ${shown(heights[i])} at ${place}. ${cure}`);
  }
  return heights;
}
