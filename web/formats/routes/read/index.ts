import { checkedReference } from '../../../airspace/heights.js';
import { toMilliseconds } from '../../../airspace/time.js';
import type { ReadRoutesOptions } from '../../../api/flight-plans.js';
import type { Limit } from '../../../api/ground.js';
import type { Route } from '../../../api/routes.js';
import { checkPosition, isObject } from '../../../check.js';
import { badValue, GridError, shown } from '../../../error.js';
import type { Engine } from '../../../runtime/engine.js';
import { checkReadOptions } from '../../options.js';
import { checkRate } from '../options.js';
import type { HeightContext } from '../profile.js';
import { flightsOf } from './file.js';
import { invalidFile, type Height } from './flight.js';
import { routeOf } from './route.js';

export interface ReadContext extends HeightContext {
  engine: Engine;
}

export async function readRoutes(data: unknown, options: ReadRoutesOptions, context: ReadContext): Promise<Route[]> {
  const { reference, unit, datum, encoding, returnHeight, speed, climbRate } = options;
  checkReadOptions({ reference, unit, datum, encoding });
  checkRate(speed, 'speed');
  checkRate(climbRate, 'climbRate');
  if (returnHeight !== undefined && !Number.isFinite(returnHeight)) {
    throw badValue('returnHeight', returnHeight, 'a number of metres');
  }
  if (options.home) checkPosition(options.home);
  const home = options.home && { lon: options.home[0], lat: options.home[1] };
  const settings = {
    reference,
    datum,
    speed,
    climbRate,
    takeOff: heightOf(options.takeOff, 'takeOff', options),
    height: heightOf(options.height, 'height', options),
    departure: options.departure == null ? undefined : toMilliseconds(options.departure, 'departure'),
  };

  const flights = await flightsOf(
    data,
    { home, returnHeight, unit, datum, encoding, engine: context.engine },
    context.pacer,
  );
  if (flights.length === 0)
    throw invalidFile('The file has no route. For its zones or fences, use load.', { problem: 'wrong-content' });
  const routes: Route[] = [];
  for (const flight of flights) {
    try {
      routes.push(await routeOf(flight, settings, context));
    } catch (error) {
      if (!(error instanceof GridError) || error.code === 'aborted' || (flights.length === 1 && !flight.name))
        throw error;
      throw new GridError(
        error.code,
        `Route ${flight.name ? shown(flight.name) : routes.length + 1}: ${error.message}`,
        error.details,
      );
    }
    options.onProgress?.(routes.length, flights.length);
    await context.pacer.yieldIfDue();
  }
  return routes;
}

function heightOf(limit: Limit | undefined, name: string, options: ReadRoutesOptions): Height | undefined {
  if (limit === undefined) return undefined;
  const { height, reference } = isObject(limit) ? limit : { height: limit, reference: options.reference };
  if (!Number.isFinite(height)) throw badValue(name, limit, 'metres, or { height, reference }');
  return { height, reference: checkedReference(reference, name) };
}
