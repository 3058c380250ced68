// The city's drones: a LOD group draws them, and `monitor` watches them.
import type { TrafficReport } from 'beidou-grid-wasm';
import { LodGroupPrimitive } from 'beidou-grid-wasm/cesium';
import * as Cesium from 'cesium';
import { drone as meshes } from '../../viewer/meshes.js';
import { bindShown, bindText, byId } from '../dom.js';
import type { DronePicker } from '../map/pointer.js';
import { showFault } from '../notice.js';
import { foldPanels } from '../panels/tabs.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
import { type Alert, alertsIn, listAlerts, WATCH } from './alerts.js';
import { fillDroneCard } from './drone-card.js';
import { Fleet } from './fleet.js';
import { planFlights } from './flights.js';
import { followDrone } from './follow.js';

const COLORS = { calm: [1, 1, 1], warning: [1, 0.75, 0.2], breach: [1, 0.25, 0.25], selected: [0.35, 0.95, 0.85] };
const WATCH_MS = 1000;
/** A drone is small and moves, so a click this near to it counts. */
const NEAR_PIXELS = [0, 5, -5, 10, -10];

export function setUpTraffic(workspace: Workspace): DronePicker {
  const { grid, scene, source } = workspace;
  const group = grid.createLodGroup({ ...meshes, lod1Size: 0.03, lod2Size: 0.016, minimumPixelSize: 6 });
  const primitive = new LodGroupPrimitive(group, { cesium: Cesium });
  scene.primitives.add(primitive);

  const fleet = signal<Fleet | undefined>(undefined);
  const size = signal(0);
  const watched = signal<{ report?: TrafficReport; alerts: Alert[] }>({ alerts: [] });
  const selected = signal<number | undefined>(undefined);
  const followed = signal<number | undefined>(undefined);
  const isPaused = signal(matchMedia('(prefers-reduced-motion: reduce)').matches);
  const draw = () => group.setInstances(fleet()?.instances ?? { positions: new Float64Array() });

  async function launch(drones: Fleet, stop: AbortSignal): Promise<void> {
    for await (const [track, count] of planFlights(source().airspace, () => ({
      ...workspace.realZones,
      signal: stop,
    }))) {
      stop.throwIfAborted();
      drones.launch(track, count);
      size.set(drones.size);
    }
  }

  async function watch(drones: Fleet, stop: AbortSignal): Promise<void> {
    const { airspace } = source();
    let last: unknown[] = [];
    while (await new Promise((resolve) => setTimeout(() => resolve(!stop.aborted), WATCH_MS))) {
      // A paused city needs no new report, nor the frame that would show it.
      const state = [drones.seconds, drones.size, workspace.zones(), settings.time(), text()];
      if (state.every((part, i) => part === last[i])) continue;
      last = state;
      const options = { ...WATCH, ...workspace.realZones, time: settings.time(), signal: stop };
      const report = await airspace.monitor(drones.traffic, options);
      watched.set({ report, alerts: alertsIn(airspace, report) });
    }
  }

  effect((stale) => {
    const drones = source().name === 'city' ? new Fleet() : undefined;
    select(undefined);
    watched.set({ alerts: [] });
    size.set(0);
    fleet.set(drones);
    if (drones)
      Promise.all([launch(drones, stale), watch(drones, stale)]).catch((error) => stale.aborted || showFault(error));
  });

  effect((stale) => {
    const drones = fleet();
    if (!drones || isPaused()) return;
    let last = performance.now();
    stale.onabort = scene.preUpdate.addEventListener(() => {
      const now = performance.now();
      // A hidden page stands still.
      drones.advance(Math.min(now - last, 1000) / 1000);
      last = now;
      draw();
    });
  });

  followDrone(scene, fleet, followed);
  function select(drone: number | undefined, { follows = false } = {}): void {
    selected.set(drone);
    followed.set(follows ? drone : undefined);
    if (follows) foldPanels(true);
  }

  const fillAlerts = listAlerts((drone) => select(drone, { follows: true }));
  effect(() => {
    const [drones, drone, { report, alerts }] = [fleet(), selected(), watched()];
    fillAlerts(alerts);
    for (let i = 0; i < size(); i++) drones?.paint(i, COLORS.calm);
    for (const alert of alerts) drones?.paint(alert.drone, alert.isBreach ? COLORS.breach : COLORS.warning);
    if (drones && drone !== undefined) {
      drones.paint(drone, COLORS.selected);
      fillDroneCard(workspace, drones, drone, report, alerts);
    }
    draw();
  });

  byId('follow-any').onclick = byId('quick-follow').onclick = () => {
    const cruising = [...Array(size()).keys()].filter((drone) => fleet()!.isCruising(drone));
    select(cruising[Math.floor(Math.random() * cruising.length)], { follows: true });
  };
  byId('follow').onclick = () => select(selected(), { follows: followed() === undefined });
  byId('close-drone').onclick = () => select(undefined);
  byId('pause').onclick = () => isPaused.set(!isPaused());
  bindShown('traffic', fleet);
  bindShown('drone', () => selected() !== undefined);
  bindText('traffic-summary', () => text().traffic(size(), watched().alerts.length));
  bindText('pause', () => (isPaused() ? text().play : text().pause));
  bindText('follow', () => (followed() === undefined ? text().follow : text().stopFollowing));

  return (point) => {
    const around = point
      ? NEAR_PIXELS.flatMap((x) => NEAR_PIXELS.map((y) => ({ x: point.x + x, y: point.y + y })))
      : [];
    const drone = around.map((each) => primitive.pick(each)).find((index) => index !== undefined);
    if (drone !== selected()) select(drone);
    return drone !== undefined;
  };
}
