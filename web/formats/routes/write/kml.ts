// A route as a line of KML, whose heights are above the ground or above sea level.

import { decimal, elements, extendedData, KML_NAMESPACE, KML_TYPE, XML_DECLARATION } from '../../markup.js';
import { blobOf } from '../../output.js';
import type { Fix } from '../profile.js';
import { ownHeight, straightLegs, timeOf, type Job } from './job.js';

export async function writeKml(job: Job): Promise<Blob> {
  const isAboveGround = job.route.reference === 'ground';
  // Viewers join the positions by straight legs, even those that are above the ground.
  const fixes = isAboveGround && !job.heights.hasGround ? job.fixes : await straightLegs(job, 'msl');
  return blobOf(piecesOf(fixes, isAboveGround, job), KML_TYPE, job.pacer);
}

function* piecesOf(fixes: Fix[], isAboveGround: boolean, { route, isTimed }: Job): Generator<string> {
  const { name, horizontalMargin, verticalMargin, timeMargin, clearance } = route;
  const TimeSpan = isTimed ? { begin: timeOf(fixes[0]), end: timeOf(fixes.at(-1)!) } : undefined;
  const Style = { LineStyle: { color: 'fff78e3e', width: 3 } };
  yield `${XML_DECLARATION}<kml xmlns="${KML_NAMESPACE}">\n<Document>\n<Placemark>\n${elements({ name, TimeSpan, Style })}\n`;

  const times = isTimed ? '\t' : undefined;
  const [before, after = ''] = extendedData({ horizontalMargin, verticalMargin, timeMargin, clearance, times }).split(
    '\t',
  );
  yield before;
  if (isTimed) for (const fix of fixes) yield `${timeOf(fix)} `;
  yield `${after}\n<LineString>${elements({ altitudeMode: isAboveGround ? 'relativeToGround' : 'absolute' })}<coordinates>\n`;
  for (const { lon, lat, height, surface = 0 } of fixes) {
    yield `${[lon, lat, isAboveGround ? ownHeight(height, surface) : height].map(decimal).join()}\n`;
  }
  yield '</coordinates></LineString>\n</Placemark>\n</Document>\n</kml>\n';
}
