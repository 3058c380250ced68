// What `monitor` says of the fleet, as a short list.
import type { Airspace, MonitorOptions, TrafficReport } from 'beidou-grid-wasm';
import { byId, element } from '../dom.js';
import { nameOf } from '../text/format.js';
import { text } from '../text/index.js';

export const WATCH: MonitorOptions = { range: 200, lookAhead: 3, separation: { horizontal: 12, vertical: 5 } };
const ROWS = 4;

export interface Alert {
  drone: number;
  /** It has broken a rule, and is not merely about to. */
  isBreach: boolean;
  words: string;
}

export function nearestZone(airspace: Airspace, { nearest }: TrafficReport, drone: number): string | undefined {
  const zone = airspace.get(nearest[drone] ?? '');
  return zone && nameOf(zone);
}

/** The gravest for each drone that has any. Breaches come first. */
export function alertsIn(airspace: Airspace, report: TrafficReport): Alert[] {
  const { distance, isOutside, secondsToConflict, pairs } = report;
  const { inside, outside, tooClose, conflictIn } = text().alert;
  const rivals = new Map(Array.from(pairs, (drone, i) => [drone, pairs[i ^ 1]]));
  const alerts = Array.from(distance).flatMap((metres, drone): Alert | [] => {
    if (metres === 0) return { drone, isBreach: true, words: inside(nearestZone(airspace, report, drone) ?? '') };
    if (isOutside[drone]) return { drone, isBreach: true, words: outside };
    if (rivals.has(drone)) return { drone, isBreach: false, words: tooClose(text().drone(rivals.get(drone)! + 1)) };
    const seconds = secondsToConflict[drone];
    return seconds < Infinity ? { drone, isBreach: false, words: conflictIn(Math.ceil(seconds)) } : [];
  });
  return alerts.sort((a, b) => Number(b.isBreach) - Number(a.isBreach));
}

/** The rows are made once, so that one is not replaced under a finger. Returns the function that fills them. */
export function listAlerts(onChosen: (drone: number) => void): (alerts: Alert[]) => void {
  const rows = Array.from({ length: ROWS }, () => {
    const [name, words] = [element('b'), element('small')];
    const button = element('button', { className: 'row' }, name, words);
    return { name, words, button, item: byId('alerts').appendChild(element('li', { hidden: true }, button)) };
  });
  return (alerts) =>
    rows.forEach(({ name, words, button, item }, i) => {
      item.hidden = i >= alerts.length;
      if (item.hidden) return;
      const alert = alerts[i];
      item.className = alert.isBreach ? 'breach' : 'warning';
      name.textContent = text().drone(alert.drone + 1);
      words.textContent = alert.words;
      button.onclick = () => onChosen(alert.drone);
    });
}
