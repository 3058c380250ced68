// A route that the visitor draws, at one height.
import { bindShown, bindText, byId, input } from '../dom.js';
import { type Sketch, toLonLat } from '../map/sketch.js';
import { text } from '../text/index.js';
import type { LonLat, Workspace } from '../workspace.js';
import { type CurrentRoute, type RouteMaker, SPEED } from './current.js';
import { geodesicOf } from './track.js';

export function setUpRouteDrawing(workspace: Workspace, sketch: Sketch, route: CurrentRoute): void {
  let drawn: { places: readonly LonLat[]; maker: RouteMaker } | undefined;

  function use(places: readonly LonLat[]): void {
    const [height, margin] = [input('route-height').valueAsNumber, input('route-margin').valueAsNumber];
    const positions = places.map((place) => [...place, height] as const);
    const { reference } = workspace;
    const maker: RouteMaker = (_, departure) => {
      let metres = 0;
      const timeAt = (to: LonLat, i: number) => {
        metres += geodesicOf(places[i - 1] ?? to, to).surfaceDistance;
        return new Date(+departure! + (1000 * metres) / SPEED);
      };
      const times = departure && places.map(timeAt);
      return { positions, reference, times, horizontalMargin: margin, verticalMargin: margin };
    };
    drawn = { places, maker };
    route.maker.set(maker);
  }

  byId('draw-route').onclick = async () => {
    const points = await sketch.draw('line');
    if (points) use(points.map(toLonLat));
  };
  byId('sample-route').onclick = () => use(workspace.source().sampleRoute!);
  byId('route-height').onchange = byId('route-margin').onchange = () => {
    if (drawn && drawn.maker === route.maker()) use(drawn.places);
  };
  bindShown('sample-route', () => workspace.source().sampleRoute);
  bindText('route-reference', () => text().heightsFrom(text()[workspace.reference]));
}
