// The numbers of MAVLink's common message set.

/** MAV_CMD */
export const Command = {
  waypoint: 16,
  loiterUnlimited: 17,
  loiterTurns: 18,
  loiterTime: 19,
  returnToLaunch: 20,
  land: 21,
  takeOff: 22,
  loiterToAltitude: 31,
  splineWaypoint: 82,
  vtolTakeOff: 84,
  vtolLand: 85,
  delay: 93,
  jump: 177,
  changeSpeed: 178,
};

/** MAV_FRAME */
export const Frame = { seaLevel: 0, mission: 2, home: 3, seaLevelInt: 5, homeInt: 6, terrain: 10, terrainInt: 11 };
