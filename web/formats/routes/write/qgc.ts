// QGroundControl's .plan, for a multirotor. Its heights are above sea level, so they do not depend on where it starts.

import { blobOf, jsonOf } from '../../output.js';
import { Command, Frame } from '../mavlink.js';
import { forEachPaced } from '../profile.js';
import type { Job } from './job.js';
import { knownHeight, missionOf, type Stop } from './mission.js';

const TOP_SPEED = 100;
/** MAV_AUTOPILOT, MAV_TYPE, SPEED_TYPE, and the app's own mode of altitudes. */
const [ANY_AUTOPILOT, QUADROTOR, OVER_GROUND, ABOVE_SEA] = [0, 2, 1, 2];

export async function writePlan(job: Job): Promise<Blob> {
  const { takeOff, waypoints, landing } = await missionOf(job, 'msl', TOP_SPEED);
  const home = takeOff ?? waypoints[0];
  const items: object[] = [];
  const add = (command: number, frame: number, params: (number | null)[], more?: object) =>
    items.push({ type: 'SimpleItem', autoContinue: true, command, doJumpId: items.length + 1, frame, params, ...more });
  const flyTo = (command: number, { lon, lat, height }: Stop, wait = 0) => {
    const shown = { Altitude: height, AltitudeMode: ABOVE_SEA, AMSLAltAboveTerrain: null };
    add(command, Frame.seaLevel, [wait, 0, 0, null, lat, lon, height], shown);
  };
  let speed = 0;
  const leave = (stop: Stop) => {
    if (Math.abs(stop.speed - speed) <= 1e-4 * speed) return;
    add(Command.changeSpeed, Frame.mission, [OVER_GROUND, (speed = stop.speed), -1, 0, 0, 0, 0]);
  };

  if (takeOff) leave(takeOff);
  await forEachPaced(waypoints, job.pacer, (stop, index) => {
    const isClimb = takeOff && index === 0;
    if (isClimb) flyTo(Command.takeOff, stop);
    if (!isClimb || stop.wait > 0) flyTo(Command.waypoint, stop, stop.wait);
    if (landing || index < waypoints.length - 1) leave(stop);
  });
  if (landing) flyTo(Command.land, landing);

  const plan = {
    fileType: 'Plan',
    version: 1,
    groundStation: 'QGroundControl',
    geoFence: { circles: [], polygons: [], version: 2 },
    rallyPoints: { points: [], version: 2 },
    mission: {
      version: 2,
      firmwareType: ANY_AUTOPILOT,
      vehicleType: QUADROTOR,
      globalPlanAltitudeMode: ABOVE_SEA,
      cruiseSpeed: waypoints[0].speed,
      hoverSpeed: waypoints[0].speed,
      plannedHomePosition: [home.lat, home.lon, knownHeight(home)],
      items,
    },
  };
  return blobOf(jsonOf(plan), 'application/json', job.pacer);
}
