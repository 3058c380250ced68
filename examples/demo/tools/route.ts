import type { Airspace, Conflict, Route } from 'beidou-grid-wasm';
import { bindShown, bindText, byId, element, input, messageOf } from '../dom.js';
import { frame } from '../map/camera.js';
import { Marks } from '../map/marks.js';
import { type LonLat, type Sketch, toLonLat } from '../map/sketch.js';
import { SAMPLE_ROUTE } from '../sample.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { clock, length, nameOf } from '../text/format.js';
import { text } from '../text/index.js';
import { CORRIDOR, type Workspace } from '../workspace.js';
import { Track } from './track.js';

/** Metres a second. */
const SPEED = 15;
const [CLEAR, CONFLICT] = ['#14b8a6', '#ff4fd8'];

interface Outcome {
  track: Track;
  conflicts: Conflict[];
}

export function setUpRoutes(workspace: Workspace, sketch: Sketch): void {
  const { source, zones } = workspace;
  const places = signal<readonly LonLat[] | undefined>(undefined);
  const readFields = () => ({
    height: input('route-height').valueAsNumber,
    margin: input('route-margin').valueAsNumber,
  });
  const fields = signal(readFields());
  const outcome = signal<Outcome | undefined>(undefined);

  byId('draw-route').onclick = async () => {
    const points = await sketch.draw({ isRing: false });
    if (points) places.set(points.map(toLonLat));
  };
  byId('sample-route').onclick = () => places.set(SAMPLE_ROUTE);
  byId('clear-route').onclick = () => {
    byId('draw-route').focus();
    places.set(undefined);
  };
  byId('route-height').onchange = byId('route-margin').onchange = () => fields.set(readFields());
  bindShown('sample-route', () => source().fileName === undefined && !places());
  bindShown('clear-route', places);
  bindText('route-hint', () => {
    const time = settings.time();
    return `${text().heightsFrom(text()[workspace.reference])} ${time ? text().departure(clock(time), SPEED) : text().anyTime}`;
  });
  effect((stale) => {
    source();
    stale.onabort = () => {
      places.set(undefined);
      outcome.set(undefined);
    };
  });

  // The route is checked again when anything that it depends on changes. One check ends before the next begins.
  let last = Promise.resolve();
  effect((stale) => {
    zones();
    const [{ airspace }, { reference }, { height, margin }, departure] = [
      source(),
      workspace,
      fields(),
      settings.time(),
    ];
    const positions = places()?.map(([lon, lat]) => [lon, lat, height] as const);
    const route = positions && { positions, reference, horizontalMargin: margin, verticalMargin: margin };
    const show = (found?: Outcome, error = '') => {
      if (stale.aborted) return;
      outcome.set(found);
      byId('route-error').textContent = error;
    };
    last = last
      .then(() => check(airspace, route, departure, stale))
      .then(show, (error) => show(undefined, messageOf(error)));
  });
  showOutcome(workspace, outcome);
}

async function check(airspace: Airspace, route: Route | undefined, departure: Date | undefined, signal: AbortSignal) {
  signal.throwIfAborted();
  if (airspace.get(CORRIDOR)) airspace.remove(CORRIDOR);
  if (!route) return undefined;
  const track = new Track(await airspace.toEllipsoid(route.positions, route.reference));
  const times = departure && track.distances.map((metres) => new Date(+departure + (1000 * metres) / SPEED));
  const conflicts = await airspace.checkRoute({ ...route, times }, { signal });
  if (route.horizontalMargin) await airspace.addRoute({ ...route, id: CORRIDOR, name: text().route, color: CLEAR });
  return { track, conflicts };
}

function showOutcome({ scene, source }: Workspace, outcome: () => Outcome | undefined): void {
  const marks = new Marks(scene);
  effect(() => {
    const { track, conflicts } = outcome() ?? {};
    marks.clear();
    byId('route-result').replaceChildren();
    byId('conflicts').replaceChildren();
    if (!track || !conflicts) return;

    byId('route-result').textContent = text().conflicts(conflicts.length, length(track.length));
    marks.line(track.between(0, track.length), CLEAR, 2);
    for (const { kind, zoneId = kind, entry, exit } of conflicts) {
      const stretch = track.between(entry.distance, exit.distance);
      marks.line(stretch, CONFLICT, 10);
      for (const end of [stretch[0], stretch.at(-1)!]) marks.dot(end, CONFLICT, 12);

      const zone = source().airspace.get(zoneId);
      const where = [entry, exit].map(({ distance, time }) => `${length(distance)}${time ? ` (${clock(time)})` : ''}`);
      const parts = [element('b', {}, zone ? nameOf(zone) : zoneId), element('small', {}, where.join(' – '))];
      const button = element(
        'button',
        { className: 'row', onclick: () => frame(scene, stretch, { backOff: 2 }) },
        ...parts,
      );
      byId('conflicts').append(element('li', {}, button));
    }
  });
}
