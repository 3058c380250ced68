import type { Zone, ZoneInput } from '../api/zones.js';
import { checkOptions, refuseFields } from '../check.js';
import { toRgba } from '../color.js';
import { GridError } from '../error.js';
import type { Coordinates } from '../formats/coordinates.js';
import { MOST_VERTICES } from '../generated/core.js';
import { withChanges } from './limits.js';
import { DEFAULT_COLOR, PrismPacker, tooManyVertices } from './prism-packer.js';
import { checkReadAs } from './read-as.js';
import { snapshotOf } from './snapshot.js';
import { type BuildContext, type Draft, prepareAsMembers, type Recipe, type ZoneChanges } from './draft.js';
import { scheduleOf } from './time.js';

const SHAPE_FIELDS = ['geometry', 'radius', 'geodesic', 'role', 'lower', 'upper', 'reference'];
const TRAITS = ['readAs', 'name', 'color', 'active', 'properties'];
/** With the last three, a copy of a `Zone` or of a GeoJSON feature will do. */
const FIELDS = [...SHAPE_FIELDS, ...TRAITS, 'id', 'visible', 'type', 'bbox'];

/** A zone with a footprint and two limits. It keeps its coordinates packed, since the user may reuse the arrays. */
export class PrismRecipe implements Recipe {
  constructor(
    readonly input: ZoneInput & Pick<Zone, 'group' | 'sourceId'>,
    private readonly coordinates: Coordinates,
    private readonly shape: number,
    readonly fingerprint: number,
  ) {}

  get readAs(): ZoneInput['readAs'] {
    return this.input.readAs;
  }

  /** As it was when the zone was made. */
  *geometry(): Generator<void, object> {
    return {
      type: Reflect.get(this.input.geometry, 'type') as string,
      coordinates: yield* this.coordinates.unpackInSteps(this.shape),
    };
  }

  async revise(changes: ZoneChanges, context: BuildContext): Promise<Draft> {
    refuseFields(changes, ['positions', 'times', 'route', 'codes', 'colors', 'values'], 'a polygon or a circle');
    checkOptions(changes, [...SHAPE_FIELDS, ...TRAITS], 'The changes');
    const revised = withChanges(this.input, changes);
    checkReadAs(revised);
    const recipe = new PrismRecipe(revised, this.coordinates, this.shape, this.fingerprint);
    if (!SHAPE_FIELDS.some((field) => field in changes)) return recipe.draft();

    const draft = await ('geometry' in changes ? pack(revised, context) : this.#rebuild(revised, context));
    if (draft.recipe.fingerprint !== this.fingerprint) return draft;
    draft.volume?.delete();
    return { ...draft, volume: undefined };
  }

  async #rebuild(input: ZoneInput, context: BuildContext): Promise<Draft> {
    const packer = new PrismPacker();
    return build(
      input,
      packer,
      await context.pacer.run(packer.coordinates.copy(this.coordinates, this.shape)),
      context,
    );
  }

  /** Without a volume. */
  draft(): Draft {
    const { input } = this;
    return {
      recipe: this,
      fields: input,
      palette: toRgba(input.color ?? DEFAULT_COLOR),
      schedule: scheduleOf(input.active, input.role),
    };
  }
}

async function build(input: ZoneInput, packer: PrismPacker, shape: number, context: BuildContext): Promise<Draft> {
  packer.add(input, shape);
  const draft = await packer.build(context, (prisms) => {
    for (const fault of prisms.faults()) throw new GridError(...fault);
    const recipe = new PrismRecipe(input, packer.coordinates, shape, prisms.fingerprints()[0]);
    return { ...recipe.draft(), volume: prisms.firstVolume() };
  });
  try {
    await context.heights.fetchUnder(draft.volume, context);
    await prepareAsMembers(draft.volume, context);
    return draft;
  } catch (error) {
    draft.volume.delete();
    throw error;
  }
}

export async function draftPrism(given: ZoneInput & { type?: unknown }, context: BuildContext): Promise<Draft> {
  checkOptions(given, (given.type ?? 'Feature') === 'Feature' ? FIELDS : FIELDS.slice(0, -2), 'A zone');
  checkReadAs(given);
  return pack(given, context);
}

async function pack(given: ZoneInput, context: BuildContext): Promise<Draft> {
  const input = snapshotOf(given);
  const packer = new PrismPacker();
  const shape = await context.pacer.run(packer.packShape(input.geometry, MOST_VERTICES));
  if (shape < 0) throw tooManyVertices('The geometry');
  return build(input, packer, shape, context);
}
