// The route on the map, with its corridor, and its conflicts in a list.
import type { Airspace, Conflict, Route } from 'beidou-grid-wasm';
import { GridPrimitive } from 'beidou-grid-wasm/cesium';
import * as Cesium from 'cesium';
import { bindShown, bindText, byId, element } from '../dom.js';
import { frame } from '../map/camera.js';
import { Marks } from '../map/marks.js';
import { showFault } from '../notice.js';
import { settings } from '../settings.js';
import { effect } from '../signal.js';
import { wordsFor } from '../text/faults.js';
import { clock, length, nameOf } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
import type { CurrentRoute } from './current.js';

const [CLEAR, CONFLICT] = ['#5eead4', '#ff4fd8'];
const MOST_ROWS = 50;

/** The corridor has an airspace of its own, so that no query takes it for a zone. */
function showCorridor({ grid, scene, source }: Workspace, route: Route, stale: AbortSignal): void {
  const airspace = grid.createAirspace({ ground: source().ground });
  const options = { style: settings.style(), level: Math.max(settings.level(), 6), allowPicking: false };
  const primitive = new GridPrimitive(airspace, { ...options, cesium: Cesium, onError: showFault });
  scene.primitives.add(primitive);
  airspace.addRoute({ ...route, color: CLEAR }).catch((error) => stale.aborted || showFault(error));
  stale.onabort = () => {
    scene.primitives.remove(primitive);
    airspace.destroy();
  };
}

function titleOf(airspace: Airspace, { kind, zoneId }: Conflict): string {
  if (kind !== 'enters') return text().conflictKinds[kind];
  const zone = airspace.get(zoneId!);
  return zone ? nameOf(zone) : zoneId!;
}

export function showOutcome(workspace: Workspace, { maker, outcome, fault }: CurrentRoute): void {
  const { scene, source } = workspace;
  const marks = new Marks(scene);

  byId('clear-route').onclick = () => {
    byId('plan').focus();
    maker.set(undefined);
    fault.set(undefined);
  };
  bindShown('outcome', () => maker() ?? fault());
  bindText('route-error', () => (fault() ? wordsFor(fault(), source().airspace) : ''));
  bindText('route-result', () => {
    const found = outcome();
    if (found) return text().conflicts(found.conflicts.length, length(found.track.length));
    return fault() ? text().noRoute : text().working;
  });
  bindText('route-hint', () => {
    const { route } = outcome() ?? {};
    if (!route) return '';
    return route.times
      ? text().flies(...([0, -1].map((i) => clock(new Date(route.times!.at(i)!))) as [string, string]))
      : text().anyTime;
  });
  effect((stale) => {
    const { route } = outcome() ?? {};
    if (route?.horizontalMargin && route.verticalMargin) showCorridor(workspace, route, stale);
  });

  effect(() => {
    const { track, conflicts } = outcome() ?? {};
    marks.clear();
    byId('conflicts').replaceChildren();
    byId('outcome').classList.toggle('clear', conflicts?.length === 0);
    if (!track || !conflicts) return;

    const { line } = track;
    marks.line(line, CLEAR, 4);
    for (const end of [line[0], line.at(-1)!]) marks.dot(end, CLEAR, 10);
    conflicts.forEach((conflict, index) => {
      const { entry, exit } = conflict;
      const stretch = track.between(entry, exit);
      marks.line(stretch, CONFLICT, 10);
      for (const end of [stretch[0], stretch.at(-1)!]) marks.dot(end, CONFLICT, 12);
      if (index >= MOST_ROWS) return;

      const where = [entry, exit].map(({ distance, time }) => `${length(distance)}${time ? ` (${clock(time)})` : ''}`);
      const parts = [element('b', {}, titleOf(source().airspace, conflict)), element('small', {}, where.join(' – '))];
      const onclick = () => frame(scene, stretch, { backOff: 2 });
      byId('conflicts').append(element('li', {}, element('button', { className: 'row', onclick }, ...parts)));
    });
  });
}
