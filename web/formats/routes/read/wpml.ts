// DJI's WPML. waylines.wpml is what the aircraft flies, and template.kml what its app edits.

import { GridError, shown } from '../../../error.js';
import { parseCoordinates } from '../../kml-shapes.js';
import type { Work } from '../../work.js';
import type { XmlElement } from '../../xml.js';
import { above, invalidFile, levelWith, numberOf, returnHome } from './flight.js';
import type { Defaults, Flight, Height, Home, Waypoint } from './flight.js';

const MODES = new Map<string | undefined, Height['reference']>([
  ['WGS84', 'ellipsoid'],
  ['EGM96', 'msl'],
  ['relativeToStartPoint', 'takeOff'],
  ['aboveGroundLevel', 'ground'],
  ['realTimeFollowSurface', 'ground'],
]);

/** Undefined if it is absent. */
function numberIn(element: XmlElement | undefined, name: string): number | undefined {
  const number = numberOf(element?.textOf(name), `wpml:${name}`);
  return Number.isNaN(number) ? undefined : number;
}

function heightModeOf(template: XmlElement | undefined): string | undefined {
  return template?.child('waylineCoordinateSysParam')?.textOf('heightMode');
}

/** A flight for each wayline. `roots` are those of the two files, or of one. */
export function* readWpml(roots: XmlElement[], defaults: Defaults): Work<Flight[]> {
  const folders = roots.flatMap(
    (root) => root.child('Document')?.children.filter(({ name }) => name === 'Folder') ?? [],
  );
  const templates = folders.filter((folder) => folder.child('templateType'));
  const waylines = folders.filter((folder) => !folder.child('templateType'));
  const configs = roots.flatMap((root) => root.child('Document')?.child('missionConfig') ?? []);
  const setting = (name: string) => configs.find((config) => config.textOf(name));
  const home = homeOf(setting('takeOffRefPoint')?.textOf('takeOffRefPoint'), defaults);
  const byId = new Map(templates.map((template) => [template.textOf('templateId'), template]));

  const flights: Flight[] = [];
  for (const folder of waylines.length > 0 ? waylines : templates) {
    const type = folder.textOf('templateType');
    if (type !== undefined && type !== 'waypoint') {
      const cause = `The file has only the area of a ${shown(type)} survey, and not the route over it.`;
      throw new GridError('unsupported-format', `${cause} Save it in DJI's app, and pass the whole KMZ.`, {
        problem: 'unknown-path',
        value: type,
      });
    }
    const template = byId.get(folder.textOf('templateId'));
    // Any other mode of a template may have been turned into heights above the ellipsoid.
    const inherited = type || heightModeOf(template) === 'relativeToStartPoint' ? heightModeOf(template) : undefined;
    const waypoints = yield* waypointsOf(folder, folder.textOf('executeHeightMode') ?? inherited);
    if (waypoints.length > 0) flights.push({ waypoints: withEnds(waypoints, home, setting, defaults), home });
  }
  return flights;
}

/** Latitude is first. Apps write a height of 0 where they know none. */
function homeOf(point: string | undefined, defaults: Defaults): Home {
  const [lat, lon, height] = point?.split(',').map((part) => numberOf(part.trim(), 'wpml:takeOffRefPoint')) ?? [];
  if (!lat && !lon) return { place: defaults.home };
  return { place: { lon, lat }, height: height ? { height, reference: 'ellipsoid' } : undefined };
}

/** The last has the speed with which the aircraft leaves it, in a waypoint of its own. */
function* waypointsOf(folder: XmlElement, mode: string | undefined): Work<Waypoint[]> {
  const reference = MODES.get(mode);
  if (mode && !reference)
    throw invalidFile(`The height mode ${shown(mode)} is not one of WPML's.`, {
      problem: 'bad-value',
      name: 'heightMode',
      value: mode,
    });
  const [isStraight, waypoints] = [mode === 'aboveGroundLevel', [] as Waypoint[]];
  const shared = new Map<string, XmlElement>();
  for (const child of folder.children) if (child.name !== 'Placemark') shared.set(child.name, child);
  const global = (name: string) => shared.get(name)?.text.trim();
  const globalSpeed = numberOf(global('autoFlightSpeed'), 'wpml:autoFlightSpeed') || undefined;

  const placemarks = folder.children.filter(({ name }) => name === 'Placemark');
  const indexes = new Map<XmlElement, number>();
  for (const placemark of placemarks) yield void indexes.set(placemark, numberIn(placemark, 'index') ?? indexes.size);
  let speed: number | undefined;
  for (const placemark of placemarks.sort((a, b) => indexes.get(a)! - indexes.get(b)!)) {
    const index = indexes.get(placemark);
    const name = `Waypoint ${index}`;
    const [position, other] = yield* parseCoordinates(placemark.child('Point')?.textOf('coordinates') ?? '');
    if (!position || other)
      throw invalidFile(`${name} needs a Point with one position.`, { problem: 'missing', name: 'Point', index });
    const usesGlobal = (what: string) => placemark.textOf(`useGlobal${what}`) === '1';
    const [own, common] = [numberIn(placemark, 'height'), numberOf(global('globalHeight'), 'wpml:globalHeight')];
    // The specification has the global height from the take-off point, and apps from the template's reference.
    const templated = !usesGlobal('Height') ? own : reference === 'takeOff' || own === common ? common : undefined;
    const height = numberIn(placemark, 'executeHeight') ?? templated ?? NaN;
    if (Number.isNaN(height))
      throw invalidFile(`${name} has no height of its own.`, { problem: 'missing', name: 'height', index });

    const turning = usesGlobal('TurnParam') ? undefined : placemark.child('waypointTurnParam');
    const turnMode = turning?.textOf('waypointTurnMode') ?? global('globalWaypointTurnMode') ?? '';
    const hugsLine = (placemark.textOf('useStraightLine') ?? global('globalUseStraightLine')) === '1';
    const damping = numberIn(placemark.child('waypointTurnParam'), 'waypointTurnDampingDist');
    const isCurved = turnMode.endsWith('WithContinuityCurvature');
    const turn =
      isCurved && !hugsLine ? Infinity : /^coordinateTurn|AndPass/.test(turnMode) ? (damping ?? Infinity) : 0;

    const hovers = placemark.findAll('hoverTime').map(({ text }) => numberOf(text.trim(), 'wpml:hoverTime') || 0);
    const wait = hovers.reduce((sum, seconds) => sum + seconds, 0);
    waypoints.push({ lon: position[0], lat: position[1], height, reference, isStraight, speed, wait, turn });
    speed = (!usesGlobal('Speed') && numberIn(placemark, 'waypointSpeed')) || globalSpeed;
    yield;
  }
  const last = waypoints.at(-1);
  return last ? [...waypoints, levelWith(last, last, { speed })] : [];
}

/** With the way from the take-off point, and what the aircraft does at the end. */
function withEnds(
  waypoints: Waypoint[],
  { place: home }: Home,
  setting: (name: string) => XmlElement | undefined,
  defaults: Defaults,
): Waypoint[] {
  const [number, text] = [
    (name: string) => numberIn(setting(name), name),
    (name: string) => setting(name)?.textOf(name),
  ];
  const leaving = waypoints.pop()!;
  const [first, last] = [waypoints[0], waypoints.at(-1)!];
  const speed = (first.speed = number('globalTransitionalSpeed') || leaving.speed);

  const safeHeight = number('takeOffSecurityHeight') ?? 0;
  const atLeast = text('flyToWaylineMode') === 'pointToPoint' ? undefined : first;
  const start = home
    ? [above(home, 0), above(home, safeHeight, { atLeast, speed }), above(first, safeHeight, { atLeast: first, speed })]
    : [];

  const action = text('finishAction') ?? 'noAction';
  const ends: Record<string, Waypoint[]> = {
    noAction: [],
    goHome: home ? returnHome(last, home, number('globalRTHHeight') ?? defaults.returnHeight, speed) : [],
    autoLand: [above(last, 0, { isLanding: true, speed: leaving.speed })],
    gotoFirstWaypoint: [{ ...first, speed: leaving.speed, wait: 0, isImplied: true }],
  };
  if (!Object.hasOwn(ends, action))
    throw invalidFile(`The finishAction ${shown(action)} is not one of WPML's.`, {
      problem: 'bad-value',
      name: 'finishAction',
      value: action,
    });
  return start.concat(waypoints, ends[action]);
}
