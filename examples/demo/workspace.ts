import type { Airspace, Bounds, Grid, Ground, QueryOptions, Reference, Zone } from 'beidou-grid-wasm';
import { GridPrimitive } from 'beidou-grid-wasm/cesium';
import * as Cesium from 'cesium';
import { showFault } from './notice.js';
import { hiddenZones, type SceneName, settings } from './settings.js';
import { effect, signal, type Signal } from './signal.js';

export type LonLat = readonly [lon: number, lat: number];

/** The zones that the visitor has drawn go with them from scene to scene. */
export const isDrawn = ({ group, properties }: Zone): boolean => group !== 'file' && properties?.drawn === true;

/** The demo combines zones for its own ends. The results are not listed, and take no part in queries. */
export const HELPERS = { free: 'demo:free', union: 'demo:union' };
const isHelper = (id: string) => id === HELPERS.free || id === HELPERS.union;

/** An airspace, and where it came from. */
export interface Source {
  name: SceneName;
  airspace: Airspace;
  ground?: Ground;
  /** Metres above the ellipsoid at which the map is drawn: everywhere, or else at each place. */
  terrain: number | ((lon: number, lat: number) => number);
  /** What the camera first shows. Default: all the zones. */
  home?: Bounds;
  sampleRoute?: readonly LonLat[];
  fileName?: string;
  /** How many of the file's zones were left out. */
  skipped?: number;
}

/** The zones that are open, and the primitive that draws them. */
export class Workspace {
  readonly source: Signal<Source & { primitive: GridPrimitive }>;
  readonly zones = signal<readonly Zone[]>([]);
  /** The id of the zone that was last chosen, in the list or on the map. */
  readonly chosen = signal<string | undefined>(undefined);
  /** Whether a zone has been added or removed since the scene was opened. */
  readonly isEdited = signal(false);

  constructor(
    readonly grid: Grid,
    readonly scene: Cesium.Scene,
    source: Source,
  ) {
    this.source = signal(this.#draw(source));
    this.#list();
    const follow = (options: () => Parameters<GridPrimitive['setOptions']>[0]) =>
      effect(() => this.source().primitive.setOptions(options()));
    follow(() => ({
      style: settings.style(),
      level: settings.level(),
      budget: { cells: settings.budget() },
      opacity: settings.opacity(),
      edges: settings.edges(),
      slice: settings.slice(),
      time: settings.time(),
      selected: this.chosen(),
    }));
    follow(() => {
      const [hidden, showsFree] = [hiddenZones(), settings.free()];
      // The free airspace has the buildings' shapes cut out of it, which they would cover.
      const filter = ({ id, group }: Zone) => !hidden.has(id) && !(showsFree && group === 'buildings');
      return { filter: hidden.size > 0 || showsFree ? filter : undefined };
    });
  }

  /** What the heights of the visitor's own zones and routes are measured from. */
  get reference(): Reference {
    return this.source().ground ? 'ground' : 'msl';
  }

  /** For a query. A filter costs a call for each zone, so there is one only while it is needed. */
  get realZones(): QueryOptions {
    return settings.free() ? { filter: ({ id }) => !isHelper(id) } : {};
  }

  terrainAt(lon: number, lat: number): number {
    const { terrain } = this.source();
    return typeof terrain === 'number' ? terrain : terrain(lon, lat);
  }

  /** The ground is fixed when an airspace is made, so each scene has an airspace of its own. */
  open(source: Source): void {
    const old = this.source();
    this.zones.set([]);
    this.chosen.set(undefined);
    this.isEdited.set(false);
    this.source.set(this.#draw(source));
    this.#list();
    this.scene.primitives.remove(old.primitive);
    old.airspace.destroy();
  }

  #list(): void {
    this.zones.set(this.source().airspace.zones.filter(({ id }) => !isHelper(id)));
  }

  #draw(source: Source) {
    const primitive = new GridPrimitive(source.airspace, { cesium: Cesium, onError: showFault });
    this.scene.primitives.add(primitive);
    source.airspace.onChange(({ added, changed, removed }) => {
      if ([...added, ...changed, ...removed].every(isHelper)) return;
      this.#list();
      this.isEdited.set(true);
    });
    return { ...source, primitive };
  }
}
