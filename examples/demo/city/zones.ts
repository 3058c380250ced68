// The city's airspace: where drones are permitted, the airport's zones, and notices with hours.
import type { WeeklyHours, ZoneInput } from 'beidou-grid-wasm';
import { lonLatOf, type Place, riverNorthAt } from './land.js';

export const RUNWAY: Place[] = [
  [3500, 300],
  [3900, 1900],
];
const STADIUM: Place = [-1300, -250];
const FAIR: Place = [1500, 2100];
/** Nothing is built within these circles. */
export const OPEN_SPACES: [centre: Place, radius: number][] = [
  [[3700, 1100], 1150],
  [STADIUM, 210],
  [FAIR, 240],
];

const polygon = (places: Place[]) => ({ type: 'Polygon', coordinates: [places.map(lonLatOf)] });
const line = (places: Place[]) => ({ type: 'LineString', coordinates: places.map(lonLatOf) });
const point = (place: Place) => ({ type: 'Point', coordinates: lonLatOf(place) });

/** It widens from one end of the runway, along its line. */
function approach([east, north]: Place, other: Place): Partial<ZoneInput> {
  const length = Math.hypot(east - other[0], north - other[1]);
  const [x, y] = [(east - other[0]) / length, (north - other[1]) / length];
  const at = (ahead: number, aside: number): Place => [east + ahead * x + aside * y, north + ahead * y - aside * x];
  const geometry = polygon([at(500, -400), at(3200, -800), at(3200, 800), at(500, 400)]);
  return { geometry, lower: 60, upper: 300, color: '#f5a524' };
}

function notice(start: string, end: string, days?: WeeklyHours['days']): Partial<ZoneInput> {
  return { color: '#c084fc', active: [{ weekly: [{ start: `${start}+08:00`, end: `${end}+08:00`, days }] }] };
}

export const OUTSKIRTS = Array.from({ length: 12 }, (_, i): Place => {
  const angle = (Math.PI * (i + 0.5)) / 6;
  return [6200 * Math.cos(angle), 4700 * Math.sin(angle)];
});
const river = [-200, 200, 600, 1000, 1400].map((east): Place => [east, riverNorthAt(east)]);

const ZONES = {
  permitted: { geometry: polygon(OUTSKIRTS), role: 'keep-in', upper: 150, color: '#3ddc97' },
  airport: { geometry: line(RUNWAY), radius: 650, upper: 300 },
  'approach-south': approach(RUNWAY[0], RUNWAY[1]),
  'approach-north': approach(RUNWAY[1], RUNWAY[0]),
  stadium: { geometry: point(STADIUM), radius: 330, upper: 250, ...notice('18:00', '23:00') },
  fair: { geometry: point(FAIR), radius: 380, upper: 200, ...notice('09:00', '17:00', ['SAT', 'SUN']) },
  regatta: { geometry: line(river), radius: 150, upper: 180, ...notice('08:00', '12:00') },
} satisfies Record<string, Partial<ZoneInput>>;

export type CityZone = keyof typeof ZONES;

export const CITY_ZONES = Object.entries(ZONES).map(
  ([id, zone]) => ({ id, lower: 0, reference: 'ground', properties: { madeUp: true }, ...zone }) as ZoneInput,
);
