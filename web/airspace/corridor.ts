import type { RouteInput, Zone } from '../api/zones.js';
import { checkOptions, refuseFields } from '../check.js';
import { toRgba } from '../color.js';
import { GridError } from '../error.js';
import { ROUTE_FIELDS, withRoute } from './route.js';
import { snapshotInSteps, snapshotOf } from './snapshot.js';
import type { Draft, BuildContext } from './draft.js';
import { scheduleOf } from './time.js';

const DEFAULT_COLOR = '#3e8ef7';

const MOST_COPIED_AT_ONCE = 2048;

const SHAPE_FIELDS = ['positions', 'reference', 'times', 'horizontalMargin', 'verticalMargin', 'timeMargin'];

function draftOf(input: RouteInput & { role?: unknown }): Draft {
  if ((input.role ?? 'keep-out') !== 'keep-out')
    throw new GridError('invalid-option', 'A corridor is always keep-out.');
  const { name, color, active, properties } = input;
  const { positions, reference, times, horizontalMargin, verticalMargin, timeMargin, clearance, costs } = input;
  const route = {
    positions,
    reference,
    times,
    horizontalMargin,
    verticalMargin,
    timeMargin,
    ...(clearance !== undefined && { clearance }),
    ...(costs !== undefined && { costs }),
  };
  return {
    fields: { name, color, active, properties, route },
    palette: toRgba(color ?? DEFAULT_COLOR),
    schedule: scheduleOf(active),
    recipe: {
      revise: async ({ route: routeChanges, ...rest }, context) => {
        const changes = { ...routeChanges, ...rest };
        refuseFields(changes, ['geometry', 'radius', 'lower', 'upper', 'codes', 'colors', 'values'], 'a corridor');
        checkOptions(changes, ROUTE_FIELDS, 'The changes');
        const revised = { ...input, ...changes } as RouteInput;
        return SHAPE_FIELDS.some((field) => field in changes) ? draftCorridor(revised, context) : draftOf(revised);
      },
    },
  };
}

/** A zone that is all that an aircraft, with its margins, sweeps along a route. */
export async function draftCorridor(zone: RouteInput & Pick<Zone, 'route'>, context: BuildContext): Promise<Draft> {
  const { route, ...rest } = zone;
  const given = { ...route, ...rest };
  const isLong = Array.isArray(given.positions) && given.positions.length > MOST_COPIED_AT_ONCE;
  const input = isLong ? await context.pacer.run(snapshotInSteps(given)) : snapshotOf(given);
  return withRoute(input, context, (laidOut) => ({ ...draftOf(input), volume: laidOut.corridor() }));
}
