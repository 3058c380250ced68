// Two clicks, and `planRoute` finds the way between them.
import type { Airspace, PlanRequest } from 'beidou-grid-wasm';
import { bindText, byId } from '../dom.js';
import { type Sketch, toLonLat } from '../map/sketch.js';
import { chooseTab } from '../panels/tabs.js';
import { text } from '../text/index.js';
import type { LonLat, Workspace } from '../workspace.js';
import { type CurrentRoute, type QueryContext, SPEED } from './current.js';

/** Metres. */
export const FLIGHT = { lower: 30, upper: 120, horizontalMargin: 6, verticalMargin: 6 };
const PAD_TRIES = 150;
/** Degrees: about 8 m. */
const PAD_STEP = 7e-5;
const GOLDEN_ANGLE = 2.39996;

/** A click in a town mostly hits a house. This is the nearest open ground, on a spiral from there. */
async function padNear(airspace: Airspace, [lon, lat]: LonLat, options: QueryContext): Promise<LonLat> {
  const { horizontalMargin, verticalMargin, lower } = FLIGHT;
  for (let i = 0; i < PAD_TRIES; i++) {
    const [away, angle] = [PAD_STEP * Math.sqrt(i), GOLDEN_ANGLE * i];
    const pad = [lon + away * Math.cos(angle), lat + away * Math.sin(angle)] as const;
    const positions = [[...pad, 0] as const, [...pad, lower] as const];
    const climb = { positions, reference: 'ground', horizontalMargin: 2 * horizontalMargin, verticalMargin } as const;
    const conflicts = await airspace.checkRoute(climb, options);
    if (!conflicts.some(({ zoneId }) => zoneId && airspace.get(zoneId)?.group === 'buildings')) return pad;
  }
  return [lon, lat];
}

export function setUpPlanning(workspace: Workspace, sketch: Sketch, route: CurrentRoute): void {
  byId('plan').onclick = byId('quick-plan').onclick = async () => {
    chooseTab(byId('tab-fly'));
    route.maker.set(undefined);
    const clicks = (await sketch.draw('ends'))?.map(toLonLat);
    if (!clicks) return;
    const { reference } = workspace;
    const isCity = workspace.source().name === 'city';
    route.maker.set(async (airspace, departure, options) => {
      const [from, to] = isCity ? await Promise.all(clicks.map((click) => padNear(airspace, click, options))) : clicks;
      const times = departure && { departure, speed: SPEED, climbRate: 4 };
      const request: PlanRequest = { ...FLIGHT, ...times, from: [...from, 0], to: [...to, 0], reference };
      return airspace.planRoute(request, options);
    });
  };
  bindText('plan-hint', () => text().planHint(text().above[workspace.reference](`${FLIGHT.lower}–${FLIGHT.upper} m`)));
}
