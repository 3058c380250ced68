// A route as a line of GeoJSON. Its coordinates are above the ellipsoid (RFC 7946, 4), and it keeps its own heights too.

import { blobOf, jsonOf } from '../../output.js';
import { forEachPaced } from '../profile.js';
import { ownHeight, straightLegs, timeOf, type Job } from './job.js';

export async function writeGeoJson(job: Job): Promise<Blob> {
  const { name, reference, horizontalMargin, verticalMargin, timeMargin, clearance } = job.route;
  const [coordinates, heights, times] = [[] as number[][], [] as number[], [] as string[]];
  await forEachPaced(await straightLegs(job, 'ellipsoid'), job.pacer, (fix) => {
    coordinates.push([fix.lon, fix.lat, fix.height]);
    heights.push(ownHeight(fix.height, fix.surface!));
    if (job.isTimed) times.push(timeOf(fix));
  });
  const properties = {
    name,
    reference: 'ellipsoid',
    ...(reference !== 'ellipsoid' && { heights, heightsReference: reference }),
    ...(job.isTimed && { times }),
    ...{ horizontalMargin, verticalMargin, timeMargin, clearance },
  };
  const features = [{ type: 'Feature', properties, geometry: { type: 'LineString', coordinates } }];
  return blobOf(jsonOf({ type: 'FeatureCollection', features }), 'application/geo+json', job.pacer);
}
