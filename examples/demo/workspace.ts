import type { Airspace, Grid, Ground, Reference, Zone } from 'beidou-grid-wasm';
import { GridPrimitive } from 'beidou-grid-wasm/cesium';
import * as Cesium from 'cesium';
import { showNotice } from './notice.js';
import { settings } from './settings.js';
import { effect, signal, type Signal } from './signal.js';

/** The id of the route's corridor, which is drawn like a zone but is not listed as one. */
export const CORRIDOR = 'demo:corridor';

/** An airspace, and where it came from. */
export interface Source {
  airspace: Airspace;
  /** The sample has none. */
  fileName?: string;
  ground?: Ground;
  /** Metres above the ellipsoid at which the map is drawn. */
  groundHeight: number;
  /** How many of the file's zones were left out. */
  skipped?: number;
}

/** The zones that are open, and the primitive that draws them. */
export class Workspace {
  readonly source: Signal<Source & { primitive: GridPrimitive }>;
  readonly zones = signal<readonly Zone[]>([]);
  /** The id of the zone that was last chosen, in the list or on the map. */
  readonly chosen = signal<string | undefined>(undefined);

  constructor(
    readonly grid: Grid,
    readonly scene: Cesium.Scene,
    source: Source,
  ) {
    this.source = signal(this.#draw(source));
    this.refresh();
    effect(() => {
      this.source().primitive.setOptions({
        style: settings.style(),
        level: settings.level(),
        budget: { cells: settings.budget() },
        opacity: settings.opacity(),
        edges: settings.edges(),
        slice: settings.slice(),
        time: settings.time(),
      });
    });
  }

  /** What the heights of the visitor's own zones and routes are measured from. */
  get reference(): Reference {
    return this.source().ground ? 'ground' : 'msl';
  }

  /** The ground is fixed when an airspace is made, so each file gets an airspace of its own. */
  open(source: Source): void {
    const old = this.source();
    this.zones.set([]);
    this.chosen.set(undefined);
    this.source.set(this.#draw(source));
    this.refresh();
    this.scene.primitives.remove(old.primitive);
    old.airspace.destroy();
  }

  /** To be called after each change to the airspace. */
  refresh(): void {
    this.zones.set(this.source().airspace.zones.filter(({ id }) => id !== CORRIDOR));
  }

  #draw(source: Source) {
    const primitive = new GridPrimitive(source.airspace, {
      cesium: Cesium,
      onError: (error) => showNotice(error.message),
    });
    this.scene.primitives.add(primitive);
    return { ...source, primitive };
  }
}
