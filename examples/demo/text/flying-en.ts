import { plural } from './plural.js';

/** The words of the city, its routes and its traffic. */
export const flyingEn = {
  building: (id: string) => `Building ${id}`,
  cityZones: {
    permitted: 'Permitted airspace',
    airport: 'Airport',
    'approach-south': 'Southern approach',
    'approach-north': 'Northern approach',
    stadium: 'Notice: stadium',
    fair: 'Notice: weekend fair',
    regatta: 'Notice: regatta',
  },
  showFree: 'Show the free airspace',
  freeHint: (volume: string) => `Green is the permitted airspace, less every building and zone: ${volume}.`,

  // Routes
  fly: 'Fly',
  planRoute: 'Plan a route',
  planHint: (band: string) => `Click two places, and a way round everything is found, ${band}.`,
  clickEnds: ['Click where to take off', 'Now click where to land'],
  checkRoute: 'Check your own route',
  openPlan: 'Open a flight plan…',
  planFormats: 'From DJI, QGroundControl or Mission Planner, or a line in KML, GPX, GeoJSON or CSV. Or draw one:',
  askRoute: {
    takeOff: 'Its heights are from the take-off point. How high is that?',
    height: 'It has no heights. How high does it fly?',
    reference: 'It does not say what its heights are measured from.',
  },
  routeOf: (number: number, count: number, name = '') => `Route ${number} of ${count}${name && `: ${name}`}`,
  route: 'Route',
  drawRoute: 'Draw a route',
  sampleRoute: 'Try one',
  routeHeight: 'Height (m)',
  margin: 'Margin (m)',
  working: 'Working…',
  noRoute: 'No route',
  onlyTheseZones: 'Only this scene’s zones and ground are checked.',
  anyTime: 'Every zone counts, whatever its hours.',
  flies: (from: string, to: string) => `It flies from ${from} to ${to}.`,
  conflicts: (count: number, length: string) => `${count ? plural(count, 'conflict') : 'No conflict'} along ${length}`,
  conflictKinds: { leaves: 'Outside the permitted airspace', ground: 'Too near the ground' },
  routeFormat: 'Format',
  saveRoute: 'Save',

  // Traffic
  traffic: (drones: number, alerts: number) => `${plural(drones, 'drone')}, ${plural(alerts, 'alert')}`,
  drone: (number: number) => `Drone ${number}`,
  followAny: 'Follow a drone',
  follow: 'Follow',
  stopFollowing: 'Stop following',
  pause: 'Pause',
  play: 'Play',
  status: 'Status',
  nearest: 'Nearest',
  noAlert: 'No alert',
  alert: {
    inside: (zone: string) => `Inside ${zone}`,
    outside: 'Outside the permitted airspace',
    tooClose: (drone: string) => `Too close to ${drone}`,
    conflictIn: (seconds: number) => `A conflict in ${seconds} s, unless it turns`,
  },
};
