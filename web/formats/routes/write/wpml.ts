// DJI's WPML 1.0.2, as a KMZ. The aircraft stops at each waypoint, so that it cuts no corner.

import { Zip, ZipDeflate } from 'fflate';
import type { DjiModel } from '../../../api/flight-plans.js';
import { badValue } from '../../../error.js';
import { decimal, elements, KML_NAMESPACE, XML_DECLARATION } from '../../markup.js';
import { chunksOf } from '../../output.js';
import type { Pacer } from '../../../runtime/pacer.js';
import { liftsAt } from '../profile.js';
import type { Job } from './job.js';
import { knownHeight, missionOf, type Mission, type Stop } from './mission.js';

const TOP_SPEED = 15;
const TURN = 'toPointAndStopWithDiscontinuityCurvature';
const HEADING = { waypointHeadingMode: 'followWayline', waypointHeadingPathMode: 'followBadArc' };
/** The numbers of the aircraft, its variant, and its usual camera. */
const MODELS: Record<DjiModel, number[]> = {
  M30: [67, 0, 52],
  M30T: [67, 1, 53],
  M300: [60, 0, 42],
  M350: [89, 0, 42],
  M3E: [77, 0, 66],
  M3T: [77, 1, 67],
  M3M: [77, 2, 68],
  M3D: [91, 0, 80],
  M3TD: [91, 1, 81],
};

const wpml = (members: object) => elements(members, 'wpml:');

export async function writeWpml(job: Job): Promise<Blob> {
  const { model = 'M30' } = job.options;
  if (!Object.hasOwn(MODELS, model)) {
    throw badValue('model', model, `one of ${Object.keys(MODELS).join(', ')}`);
  }
  const mission = await missionOf(job, 'ellipsoid', TOP_SPEED);
  const { takeOff, waypoints } = mission;
  const toSeaLevel = await liftsAt(waypoints, 'ellipsoid', 'msl', job);
  const aboveSea = (index: number) => waypoints[index].height + toSeaLevel[index];
  const config = configOf(mission, MODELS[model]);
  const takeOffRefPoint = takeOff && [takeOff.lat, takeOff.lon, knownHeight(takeOff)].map(decimal).join();
  const autoFlightSpeed = waypoints[0].speed;

  const template = {
    templateType: 'waypoint',
    templateId: 0,
    waylineCoordinateSysParam: { coordinateMode: 'WGS84', heightMode: 'EGM96' },
    autoFlightSpeed,
    globalHeight: aboveSea(0),
    gimbalPitchMode: 'manual',
    globalWaypointHeadingParam: HEADING,
    globalWaypointTurnMode: TURN,
    globalUseStraightLine: 1,
  };
  const wayline = { templateId: 0, executeHeightMode: 'WGS84', waylineId: 0, autoFlightSpeed };
  const files = {
    'wpmz/template.kml': documentOf({ ...config, takeOffRefPoint }, template, waypoints, ({ height, speed }, i) => ({
      ellipsoidHeight: height,
      height: aboveSea(i),
      useGlobalHeight: 0,
      useGlobalSpeed: 0,
      waypointSpeed: speed,
      useGlobalHeadingParam: 1,
      useGlobalTurnParam: 1,
    })),
    'wpmz/waylines.wpml': documentOf(config, wayline, waypoints, ({ height, speed }) => ({
      executeHeight: height,
      waypointSpeed: speed,
      waypointHeadingParam: HEADING,
      waypointTurnParam: { waypointTurnMode: TURN, waypointTurnDampingDist: 0 },
    })),
  };
  return new Blob(await zipped(files, job.pacer), { type: 'application/vnd.google-earth.kmz' });
}

/** Without its remote control the aircraft goes on, since only the route has been checked. */
function configOf({ takeOff, waypoints, landing }: Mission, [drone, variant, camera]: number[]): object {
  const [start, highest] = [takeOff ?? waypoints[0], waypoints.reduce((a, b) => Math.max(a, b.height), -Infinity)];
  return {
    flyToWaylineMode: 'safely',
    finishAction: landing ? 'autoLand' : 'noAction',
    exitOnRCLost: 'goContinue',
    executeRCLostAction: 'hover',
    takeOffSecurityHeight: takeOff ? Math.min(Math.floor(10 * (waypoints[0].height - takeOff.height)) / 10, 20) : 20,
    globalTransitionalSpeed: start.speed,
    globalRTHHeight: Math.min(Math.max(Math.ceil(highest - start.height), 20), 1500),
    droneInfo: { droneEnumValue: drone, droneSubEnumValue: variant },
    payloadInfo: { payloadEnumValue: camera, payloadPositionIndex: 0 },
  };
}

function* documentOf(
  missionConfig: object,
  folder: object,
  waypoints: Stop[],
  membersOf: (stop: Stop, index: number) => object,
): Generator<string> {
  yield `${XML_DECLARATION}<kml xmlns="${KML_NAMESPACE}" xmlns:wpml="http://www.dji.com/wpmz/1.0.2">\n<Document>\n`;
  yield `${wpml({ missionConfig })}\n<Folder>\n${wpml(folder)}\n`;
  let groups = 0;
  for (const [index, stop] of waypoints.entries()) {
    const point = elements({ Point: { coordinates: `${decimal(stop.lon)},${decimal(stop.lat)}` } });
    const actionGroup = stop.wait > 0 ? hover(groups++, index, stop.wait) : undefined;
    yield `<Placemark>${point}${wpml({ index, ...membersOf(stop, index), useStraightLine: 1, actionGroup })}</Placemark>\n`;
  }
  yield '</Folder>\n</Document>\n</kml>\n';
}

function hover(actionGroupId: number, index: number, hoverTime: number): object {
  return {
    actionGroupId,
    actionGroupStartIndex: index,
    actionGroupEndIndex: index,
    actionGroupMode: 'sequence',
    actionTrigger: { actionTriggerType: 'reachPoint' },
    action: { actionId: 0, actionActuatorFunc: 'hover', actionActuatorFuncParam: { hoverTime } },
  };
}

async function zipped(files: Record<string, Iterable<string>>, pacer: Pacer): Promise<BlobPart[]> {
  const [parts, encoder] = [[] as BlobPart[], new TextEncoder()];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    parts.push(bytes);
  });
  for (const [name, pieces] of Object.entries(files)) {
    const member = new ZipDeflate(name, { level: 1 });
    zip.add(member);
    for await (const chunk of chunksOf(pieces, pacer)) member.push(encoder.encode(chunk));
    member.push(new Uint8Array(), true);
  }
  zip.end();
  return parts;
}
