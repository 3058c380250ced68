// The visitor's route, however it was made, and its conflicts.
import type { Airspace, Conflict, QueryOptions, Route } from 'beidou-grid-wasm';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import type { Workspace } from '../workspace.js';
import { Track } from './track.js';

/** Metres a second, for a route that has none of its own. */
export const SPEED = 15;

export type QueryContext = QueryOptions & { signal: AbortSignal };

/** `departure` is the chosen time. Without one, a route needs no times, and every zone counts. */
export type RouteMaker = (
  airspace: Airspace,
  departure: Date | undefined,
  options: QueryContext,
) => Promise<Route> | Route;

export interface Outcome {
  route: Route;
  track: Track;
  conflicts: Conflict[];
}

/** The route is made and checked again whenever the zones or the time change. */
export class CurrentRoute {
  readonly maker = signal<RouteMaker | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly fault = signal<unknown>(undefined);

  constructor(workspace: Workspace) {
    effect((stale) => {
      workspace.source();
      stale.onabort = () => this.maker.set(undefined);
    });
    effect((stale) => {
      workspace.zones();
      const [make, { airspace }, departure] = [this.maker(), workspace.source(), settings.time()];
      this.outcome.set(undefined);
      this.fault.set(undefined);
      if (!make) return;
      const check = async () => {
        const options = { ...workspace.realZones, signal: stale };
        const route = await make(airspace, departure, options);
        const conflicts = await airspace.checkRoute(route, options);
        return { route, conflicts, track: await Track.of(airspace, route) };
      };
      check().then(
        (outcome) => stale.aborted || this.outcome.set(outcome),
        (error) => stale.aborted || this.fault.set(error),
      );
    });
  }
}
