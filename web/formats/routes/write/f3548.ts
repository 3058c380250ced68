// The extents of an operational intent (ASTM F3548-21).

import { GridError } from '../../../error.js';
import { blobOf, jsonOf } from '../../output.js';
import { extentsOf } from '../extents.js';
import { forEachPaced } from '../profile.js';
import { timeOf, type Job } from './job.js';

export async function writeExtents(job: Job): Promise<Blob> {
  if (!job.isTimed)
    throw new GridError('invalid-route', 'The volumes of ASTM F3548 need times, which the route lacks.', {
      problem: 'missing',
      name: 'times',
    });
  const { timeMargin = 0 } = job.route;
  const extents: object[] = [];
  await forEachPaced(await extentsOf(job.fixes, job.route, job), job.pacer, ({ ring, bottom, top, from, to }) =>
    extents.push({
      volume: {
        outline_polygon: { vertices: ring.map(([lng, lat]) => ({ lng, lat })) },
        altitude_lower: altitude(bottom),
        altitude_upper: altitude(top),
      },
      time_start: instant(Math.ceil(from / 1000 - timeMargin) - 1),
      time_end: instant(Math.ceil(to / 1000 + timeMargin)),
    }),
  );
  return blobOf(jsonOf({ extents }), 'application/json', job.pacer);
}

function altitude(value: number): object {
  return { value, reference: 'W84', units: 'M' };
}

function instant(seconds: number): object {
  return { value: timeOf({ time: 1000 * seconds }), format: 'RFC3339' };
}
