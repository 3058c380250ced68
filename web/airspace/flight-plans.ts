// Takes the arguments as they are at the call, and then fetches the code that reads or writes routes.

import type { ReadRoutesOptions, RouteFormat, WriteRouteOptions } from '../api/flight-plans.js';
import type { Route } from '../api/routes.js';
import { checkObject } from '../check.js';
import { bytesOf, isFileContent } from '../formats/bytes.js';
import type { ReadContext } from '../formats/routes/read/index.js';
import type { WriteContext } from '../formats/routes/write/job.js';
import { missingFile } from '../runtime/faults.js';
import { snapshotInSteps } from './snapshot.js';

export const READ_ROUTES_OPTIONS =
  'takeOff home returnHeight height reference unit departure speed climbRate datum encoding'.split(' ');

export async function readRoutes(data: unknown, given: ReadRoutesOptions, context: ReadContext): Promise<Route[]> {
  const options = { ...given };
  const content = isFileContent(data) && typeof data !== 'string' ? await context.pacer.wait(bytesOf(data)) : data;
  const reader = await context.pacer.wait(import('../formats/routes/read/index.js').catch(missingFile));
  return reader.readRoutes(content, options, context);
}

export async function writeRoute(
  given: Route,
  format: RouteFormat,
  options: WriteRouteOptions,
  context: WriteContext,
): Promise<Blob> {
  checkObject(given, 'The route');
  const route = await context.pacer.run(snapshotInSteps(given));
  const writer = await context.pacer.wait(import('../formats/routes/write/index.js').catch(missingFile));
  return writer.writeRoute(route, format, options, context);
}
