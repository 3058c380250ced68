// A flight plan from DJI's app, QGroundControl or the like, read by `readRoutes`.
import { type Airspace, GridError, type ReadRoutesOptions, type Reference, type Route } from 'beidou-grid-wasm';
import { Cartesian3 } from 'cesium';
import { byId, input, offer, onFileChosen, showDialog } from '../dom.js';
import { frame } from '../map/camera.js';
import { effect } from '../signal.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
import type { CurrentRoute } from './current.js';

const QUESTIONS = ['takeOff', 'height', 'reference'] as const;

/** A height is never guessed, so the visitor is asked for each that the file lacks. They may give up. */
async function routesIn(airspace: Airspace, file: File, signal: AbortSignal): Promise<Route[] | undefined> {
  let options: ReadRoutesOptions = { signal };
  for (;;) {
    try {
      return await airspace.readRoutes(file, options);
    } catch (error) {
      const option = QUESTIONS.find((name) => error instanceof GridError && error.details.option === name);
      if (!option || option in options) throw error;
      byId('ask-route').querySelector('form')!.reset();
      byId('ask-route-title').textContent = text().askTitle(file.name);
      byId('ask-route-question').textContent = text().askRoute[option];
      offer('ask-route-height', option !== 'reference');
      if ((await showDialog('ask-route', signal)) !== 'yes') return undefined;
      const [height, reference] = [input('plan-height').valueAsNumber, input('plan-reference').value as Reference];
      const answer = option === 'reference' ? reference : { height, reference };
      options = { ...options, [option]: answer };
    }
  }
}

export function setUpFlightPlans({ scene, source }: Workspace, current: CurrentRoute): void {
  const menu = byId<HTMLSelectElement>('plan-routes');
  let sceneLeft: AbortSignal;
  effect((stale) => {
    source();
    sceneLeft = stale;
  });
  effect(() => {
    current.maker();
    menu.hidden = true;
  });

  async function show(routes: Route[], index: number): Promise<void> {
    const route = routes[index];
    current.maker.set(() => route);
    menu.hidden = routes.length < 2;
    const positions = await source().airspace.toEllipsoid(route.positions, route.reference);
    frame(
      scene,
      positions.map((position) => Cartesian3.fromDegrees(...position)),
      { backOff: 1.6 },
    );
  }

  async function open(file: File): Promise<void> {
    current.maker.set(undefined);
    current.fault.set(undefined);
    const routes = await routesIn(source().airspace, file, sceneLeft);
    if (!routes) return;
    menu.replaceChildren(...routes.map(({ name }, i) => new Option(text().routeOf(i + 1, routes.length, name))));
    menu.onchange = () => show(routes, menu.selectedIndex).catch(report);
    await show(routes, 0);
  }
  const report = (error: unknown) => current.fault.set(error);
  onFileChosen('open-plan', 'plan-file', (file) => void open(file).catch(report));
}
