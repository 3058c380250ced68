import type { TrafficReport } from 'beidou-grid-wasm';
import { byId, setTerms } from '../dom.js';
import { length, number } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
import { type Alert, nearestZone } from './alerts.js';
import type { Fleet } from './fleet.js';

export function fillDroneCard(
  workspace: Workspace,
  fleet: Fleet,
  drone: number,
  report: TrafficReport | undefined,
  alerts: Alert[],
): void {
  const [lon, lat, height] = fleet.positionOf(drone);
  const isWatched = report !== undefined && drone < report.distance.length;
  const nearest = isWatched && nearestZone(workspace.source().airspace, report, drone);
  const alert = alerts.find((each) => each.drone === drone);
  byId('drone-name').textContent = text().drone(drone + 1);
  setTerms(byId('drone-facts'), [
    [text().status, isWatched ? (alert?.words ?? text().noAlert) : '…'],
    [
      text().height,
      `${text().above.ground(`${number(height - workspace.terrainAt(lon, lat))} m`)}, ${number(fleet.speedOf(drone))} m/s`,
    ],
    [text().nearest, nearest ? `${nearest}, ${length(report.distance[drone])}` : '–'],
    [text().cell, workspace.grid.encode([lon, lat, height], 7)],
  ]);
}
