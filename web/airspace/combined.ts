import type { CombinedInput } from '../api/zones.js';
import { checkOptions, refuseFields } from '../check.js';
import { toRgba } from '../color.js';
import { badValue, GridError, shown } from '../error.js';
import { LISTS, type Staged } from './combination.js';
import type { AirspaceContext } from './context.js';
import { type FollowingRecipe, Members } from './members.js';
import { DEFAULT_COLOR } from './prism-packer.js';
import { snapshotOf } from './snapshot.js';
import type { BuildContext, Draft } from './draft.js';
import { MOST_ZONES } from './store.js';
import { scheduleOf } from './time.js';

const SHAPE_FIELDS = [...LISTS, 'time'];
/** With the last three, a copy of its `Zone` will do. */
const FIELDS = [...SHAPE_FIELDS, 'id', 'name', 'active', 'color', 'properties', 'role', 'bounds', 'visible'];

function checkedIds(ids: readonly string[], name: string): string[] {
  if (!Array.isArray(ids)) throw badValue(name, ids, 'a list of ids');
  if (ids.length > MOST_ZONES)
    throw new GridError('too-large', `${name} has ${ids.length} ids. The limit is ${MOST_ZONES}.`, {
      name,
      what: 'zones',
      count: ids.length,
      limit: MOST_ZONES,
    });
  return (ids as string[]).slice();
}

function recipeOf(airspace: AirspaceContext, input: CombinedInput, members: Members): FollowingRecipe {
  const { combination } = members;
  const recipe: FollowingRecipe = {
    members,
    get readAs() {
      return combination.hasReadings ? combination.role : undefined;
    },
    draft() {
      const { role } = combination;
      const palette = toRgba(input.color ?? DEFAULT_COLOR);
      return { recipe, fields: { ...input, role }, palette, schedule: scheduleOf(input.active, role) };
    },
    async revise({ role, ...changes }, context) {
      refuseFields(
        changes,
        Object.keys(changes).filter((name) => !FIELDS.includes(name)),
        'a combination',
      );
      const revised = { ...input, ...changes };
      if (SHAPE_FIELDS.some((field) => field in changes))
        return draftCombined(airspace, { ...revised, role }, context, members);
      checkRole(role, combination.role);
      return recipeOf(airspace, revised, members).draft();
    },
  };
  return recipe;
}

function checkRole(given: string | undefined, own: string): void {
  if (given == null || given === own) return;
  throw new GridError(
    'invalid-option',
    `The zone cannot be ${shown(given)}. It is keep-in if, and only if, all that it includes are.`,
    { problem: 'bad-value', name: 'role', value: given },
  );
}

/** A zone made of other zones, which it follows from then on. */
export async function draftCombined(
  airspace: AirspaceContext,
  given: CombinedInput & { role?: string },
  context: BuildContext,
  earlier?: Members,
  staged?: Staged,
): Promise<Draft> {
  checkOptions(given, FIELDS, 'A combined zone');
  const { role, ...input } = snapshotOf(given);
  if (input.time instanceof Date) input.time = new Date(input.time);
  for (const name of LISTS) if (name === 'include' || input[name] != null) input[name] = checkedIds(input[name]!, name);
  if (input.include.length === 0)
    throw new GridError('invalid-option', 'include must have one id or more.', {
      problem: 'too-few',
      name: 'include',
      count: 0,
      least: 1,
    });

  const members = new Members(airspace, input);
  const release = () => void (members.id === undefined && members.end());
  let volume;
  try {
    await members.build(context, earlier, staged);
    context.pacer.check();
    volume = members.combination.nextVolume([])!;
    const draft = recipeOf(airspace, input, members).draft();
    checkRole(role, draft.fields.role!);
    return { ...draft, volume, release };
  } catch (error) {
    volume?.delete();
    release();
    throw error;
  }
}
