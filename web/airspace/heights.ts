import type { AirspaceOptions, Ground, HeightModel, Reference } from '../api/ground.js';
import { checkCallback, checkOptions, isObject } from '../check.js';
import { badValue, GridError, shown } from '../error.js';
import { Reference as NativeReference } from '../generated/core.js';
import type { Handle, Native, NativeTask, NativeVolume } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { Resource } from '../runtime/resource.js';
import { inRanges } from '../runtime/steps.js';
import { runTask, type TaskContext } from '../runtime/task.js';
import { egm96 } from './egm96.js';
import { type Answer, GroundFetcher, type NativeWants } from './ground-fetcher.js';
import { andThen, ask, type Eventually, POINTS_IN_CALL } from './models.js';

/** `SurfacesBinding` of src/bindings/surfaces.h. */
export interface NativeSurfaces extends Handle, NativeWants {
  /** NaN if it is not the same everywhere. */
  constantOf(reference: number): number;
  needsSeaLevel(heights: Float64Array): boolean;
  resolve(isGround: boolean, lonLat: Float64Array, heights: Float64Array, seaLevels: Float64Array): Float64Array;
}

interface SurfacesModule extends Native {
  createSurfaces(
    geoid: number,
    hasGround: boolean,
    ground: number,
    isAboveSea: boolean,
    hasSeaBed: boolean,
    hasCoarseModel: boolean,
    spacing: number,
  ): NativeSurfaces;
  prefetchGround(volume: NativeVolume): NativeTask;
}

const NONE = new Float64Array();

/** As the module takes them. */
export const REFERENCES = {
  ellipsoid: NativeReference.Ellipsoid,
  msl: NativeReference.Sea,
  ground: NativeReference.Ground,
};

export function checkedReference(reference: Reference | undefined, name: string): Reference {
  if (reference === 'ellipsoid' || reference === 'msl' || reference === 'ground') return reference;
  const cure = "Pass reference: 'ground', 'msl' (sea level) or 'ellipsoid'.";
  throw reference == null
    ? new GridError('missing-reference', `${name} does not say what it is measured from. ${cure}`)
    : new GridError('invalid-limit', `${name} has the reference ${shown(reference)}. ${cure}`, {
        problem: 'bad-value',
        name: 'reference',
        value: reference,
      });
}

function checkModel(model: HeightModel, name: string): void {
  if (typeof model === 'function' || Number.isFinite(model)) return;
  throw badValue(name, model, 'a number of metres or a function');
}

function checkGround(ground: Ground): void {
  if (!isObject(ground) || (ground.reference !== 'ellipsoid' && ground.reference !== 'msl')) {
    const message = "ground must be { height, reference }, where the reference is 'ellipsoid' or 'msl'.";
    throw new GridError('missing-reference', message);
  }
  checkOptions(ground, ['height', 'reference', 'spacing', 'seaBed', 'coarseHeight'], 'ground');
  checkCallback(ground.coarseHeight, 'ground.coarseHeight');
  checkModel(ground.height, 'ground.height');
  if (ground.spacing !== undefined && !(typeof ground.spacing === 'number' && ground.spacing >= 1)) {
    throw badValue('ground.spacing', ground.spacing, '1 m or more');
  }
  if (ground.seaBed !== undefined && typeof ground.seaBed !== 'boolean') {
    throw badValue('ground.seaBed', ground.seaBed, 'true or false');
  }
}

/** An airspace's models of the ground and of sea level, and the surfaces that the module keeps of them. */
export class Heights extends Resource {
  readonly ceiling: number;
  readonly spacing: number;
  readonly hasGround: boolean;
  readonly native: NativeSurfaces;
  readonly fetcher: GroundFetcher;
  readonly #module: SurfacesModule;
  readonly #ground: HeightModel;
  readonly #coarseGround: Ground['coarseHeight'];
  readonly #geoid: HeightModel;

  constructor(module: Native, options: AirspaceOptions) {
    super('Airspace');
    checkOptions(options, ['ground', 'geoid', 'ceiling']);
    const { ground, geoid = egm96, ceiling = 20_000 } = options;
    if (ground !== undefined) checkGround(ground);
    checkModel(geoid, 'geoid');
    if (!Number.isFinite(ceiling)) throw badValue('ceiling', ceiling, 'a number of metres');
    this.ceiling = ceiling;
    this.#module = module as SurfacesModule;
    this.#ground = ground?.height ?? NaN;
    this.#coarseGround = ground?.coarseHeight;
    this.#geoid = geoid;
    const levelOf = (model: HeightModel) => (typeof model === 'number' ? model : NaN);
    const { reference, seaBed = false, spacing = 30 } = ground ?? {};
    this.spacing = spacing;
    this.hasGround = ground !== undefined;
    this.native = this.#module.createSurfaces(
      levelOf(geoid),
      !!ground,
      levelOf(this.#ground),
      reference === 'msl',
      seaBed,
      !!this.#coarseGround,
      spacing,
    );
    this.own(() => this.native.delete());
    this.fetcher = new GroundFetcher(this, this.native, (...question) => this.#answer(...question));
  }

  /** The height of a reference, if it is the same everywhere. */
  constantOf(reference: Reference): number | undefined {
    const height = this.native.constantOf(REFERENCES[reference]);
    return Number.isNaN(height) ? undefined : height;
  }

  /** Fetches what lies under a new volume, if that is within the budget. */
  fetchUnder(volume: NativeVolume, context: TaskContext): Promise<void> {
    return runTask(this.#module.prefetchGround(volume), { ...context, heights: this }, () => {});
  }

  /** The height of a reference at each of lon, lat, lon, lat, …, from the models themselves. */
  async sample(reference: Reference, lonLat: Float64Array, pacer: Pacer): Promise<Float64Array> {
    const constant = this.constantOf(reference);
    const heights = new Float64Array(lonLat.length / 2);
    if (constant) await pacer.run(inRanges(heights.length, (first, end) => heights.fill(constant, first, end)));
    for (let first = 0; constant === undefined && first < heights.length; first += POINTS_IN_CALL) {
      const points = lonLat.subarray(2 * first, 2 * (first + POINTS_IN_CALL));
      const answer = await pacer.wait(this.#answer(reference === 'ground', points));
      heights.set(this.native.resolve(reference === 'ground', points, ...answer), first);
      await pacer.yieldIfDue();
    }
    return heights;
  }

  #answer(isGround: boolean, lonLat: Float64Array, coarseSpacing = 0): Eventually<Answer> {
    const seaLevels = () => ask('geoid', this.#geoid, lonLat);
    if (!isGround) return andThen(seaLevels(), (heights): Answer => [heights, NONE]);
    const coarse = coarseSpacing > 0 && this.#coarseGround;
    return andThen(
      ask('ground', coarse ? (points) => coarse(points, coarseSpacing) : this.#ground, lonLat),
      (heights) => {
        this.checkAlive();
        if (!this.native.needsSeaLevel(heights)) return [heights, NONE];
        return andThen(seaLevels(), (sea): Answer => {
          this.checkAlive();
          return [heights, this.native.resolve(false, lonLat, sea, NONE)];
        });
      },
    );
  }
}
