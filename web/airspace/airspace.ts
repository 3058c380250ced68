import type { CodesOptions, CoverOptions, Level, Position } from '../api/cells.js';
import type { Tile, ViewOptions } from '../api/view.js';
import type { FileData, LoadOptions, LoadResult } from '../api/files.js';
import type {
  ExportFormat,
  ExportOptions,
  ReadRoutesOptions,
  RouteFormat,
  WriteRouteOptions,
} from '../api/flight-plans.js';
import type { AirspaceOptions, Reference } from '../api/ground.js';
import type { PlanRequest } from '../api/planning.js';
import type { Conflict, Route } from '../api/routes.js';
import type { MonitorOptions, Occupancy, Traffic, TrafficReport } from '../api/traffic.js';
import type {
  CellsInput,
  CombinedInput,
  PointOptions,
  QueryOptions,
  RouteInput,
  WorkOptions,
  Zone,
  ZoneInput,
  ZonesChange,
  ZonesOfPoints,
} from '../api/zones.js';
import { checkCallback, checkedLevel, checkObject, checkOptions, containmentOf } from '../check.js';
import type { Engine, EngineOwner } from '../runtime/engine.js';
import type { NativeAirspace } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import { Pacer } from '../runtime/pacer.js';
import { OnDemand } from '../runtime/parts.js';
import { Resource } from '../runtime/resource.js';
import { runTask } from '../runtime/task.js';
import { HeapTile } from '../view/tile.js';
import { View } from '../view/view.js';
import { codesOf } from './codes.js';
import { exportZones } from './export.js';
import { READ_ROUTES_OPTIONS, readRoutes, writeRoute } from './flight-plans.js';
import { Heights } from './heights.js';
import { POINT_OPTIONS, PointQueries } from './points.js';
import { toEllipsoid } from './positions.js';
import { draftPrism } from './prism.js';
import { heldFromChange, snapshotOf } from './snapshot.js';
import type { Draft, BuildContext, ZoneChanges } from './draft.js';
import { Store } from './store.js';
import { toMilliseconds } from './time.js';

const LOAD_OPTIONS = [
  'reference',
  'unit',
  'flightLevelMargin',
  'geodesic',
  'datum',
  'encoding',
  'zone',
  'group',
  'skipInvalid',
];
const MONITOR_OPTIONS = ['time', 'filter', 'range', 'lookAhead', 'separation'];

/** Of every kind of zone. Each kind refuses those of the others. */
const CHANGEABLE = [
  ...['id', 'name', 'color', 'active', 'properties', 'visible', 'role', 'lower', 'upper', 'reference'],
  ...['geometry', 'radius', 'geodesic', 'readAs', 'codes', 'geosot', 'colors', 'values', 'domain', 'ramp', 'aggregate'],
  ...['route', 'positions', 'times', 'horizontalMargin', 'verticalMargin', 'timeMargin', 'clearance'],
  ...['include', 'within', 'exclude', 'time'],
];

const reading = new OnDemand('reading', () => import('./reading.js'));
const computing = new OnDemand('computing', () => import('./computing.js'));
type Computing = typeof import('./computing.js');

let streamedTiles = 0;

/** Only `load` says where a zone came from: a copy of a loaded zone does not join its group. */
function withoutOrigin<T extends object>(fields: T): T {
  const rest: T & Pick<Zone, 'group' | 'sourceId'> & { bounds?: unknown } = { ...fields };
  delete rest.bounds;
  delete rest.group;
  delete rest.sourceId;
  return rest;
}

/** A set of zones. The updates of one zone, and the loads of one group, take effect in the order of their calls. */
export class Airspace extends Resource {
  /** @internal */
  readonly store: Store;
  /** @internal */
  readonly heights: Heights;
  readonly #grid: EngineOwner;
  readonly #native: NativeAirspace;
  readonly #points: PointQueries;
  /** For each zone or group with changes under way, settles when those are done. */
  readonly #turns = new Map<unknown, Promise<unknown>>();

  /** @internal */
  constructor(grid: EngineOwner, options: AirspaceOptions) {
    const heights = new Heights(grid.engine.native, options);
    const native = grid.engine.native.createAirspace();
    super('Airspace', grid);
    this.#grid = grid;
    this.heights = heights;
    this.#native = native;
    this.store = new Store(grid.engine.native, native);
    this.#points = new PointQueries(this);
    this.own(() => {
      heights.destroy();
      native.delete();
      grid.engine.dispatch();
    });
  }

  /** @internal */
  get engine(): Engine {
    this.checkAlive();
    return this.#grid.engine;
  }

  /** @internal */
  get native(): NativeAirspace {
    this.checkAlive();
    return this.#native;
  }

  /** In the order in which they were added. */
  get zones(): readonly Zone[] {
    this.checkAlive();
    return this.store.zones;
  }

  get(id: string): Zone | undefined {
    this.checkAlive();
    return this.store.find(id)?.zone;
  }

  /** Whether a time is within the zone's `active` windows, as views and queries take them. */
  isActive(id: string, time: Date | string): boolean {
    return this.native.isActive(this.store.byId(id).handle, toMilliseconds(time, 'time'));
  }

  /** Resolves to the zone's id. An id that is in use is refused. */
  add(zone: ZoneInput, options?: WorkOptions): Promise<string> {
    return this.#add(zone, options, draftPrism);
  }

  /** Adds the corridor that an aircraft, with its margins, sweeps along a route. */
  addRoute(route: RouteInput, options?: WorkOptions): Promise<string> {
    return this.#add(route, options, (given, context) =>
      this.#compute(context, given, (glue, input) => glue.draftCorridor(input, context)),
    );
  }

  /** Adds a zone made of ready-made cells. An `update` of its values or colours makes no new tiles. */
  addCells(cells: CellsInput, options?: WorkOptions): Promise<string> {
    return this.#add(cells, options, (given, context) =>
      this.#compute(context, given, (glue, input) => glue.draftCells(input, context)),
    );
  }

  /** Adds a union, an intersection or a difference of zones, which follows changes to them and makes no cells. */
  addCombined(zone: CombinedInput, options?: WorkOptions): Promise<string> {
    return this.#add(zone, options, (given, context) =>
      this.#compute(context, given, (glue, input) => glue.draftCombined(this, input, context)),
    );
  }

  /**
   * Reads a file of zones, of any format in docs/files.md, and makes a zone of each volume. Unless `skipInvalid` is
   * set, one bad feature rejects the whole file.
   */
  async load(data: FileData | object, options: LoadOptions = {}): Promise<LoadResult> {
    const context = this.#context(options, LOAD_OPTIONS);
    return this.#inTurn(options.group === undefined ? Symbol() : `group ${options.group}`, context, () =>
      reading.use(this.engine, context.pacer, ({ Loader, readVolumes }) => {
        const loader = new Loader(this, context, options, (work) => this.#inTurn('ids', context, work));
        return loader.load(readVolumes(data, options, this.engine, context.pacer));
      }),
    );
  }

  /** Views show the old shape until the new one is ready. A change of colour or visibility makes no new tiles. */
  async update(id: string, changes: ZoneChanges, options?: WorkOptions): Promise<void> {
    const context = this.#context(options);
    checkObject(changes, 'The changes');
    const given = withoutOrigin(changes);
    checkOptions(given, CHANGEABLE, 'The changes');
    const { visible, id: newId = id, ...rest } = snapshotOf(given);
    if (newId !== id) throw new GridError('invalid-id', 'An id cannot be changed.', { id, value: newId });
    const { handle } = this.store.byId(id);
    return this.#inTurn(`zone ${handle}`, context, async () => {
      for (let isDone = false; !isDone;) {
        const entry = this.store.byId(id);
        if (entry.handle !== handle)
          throw new GridError('unknown-zone', `The zone ${shown(id)} has been removed.`, { id });
        const draft = await entry.recipe.revise(rest, context, () => this.native.volumeOf(handle));
        // Meanwhile, the zone may have been removed or loaded again.
        isDone = this.store.find(id) === entry;
        this.#finish(draft, context, () => {
          if (isDone) this.store.put(id, draft, visible == null ? undefined : Boolean(visible));
        });
      }
    });
  }

  remove(id: string): void {
    this.checkAlive();
    this.store.remove(id);
    this.engine.dispatch();
  }

  /** Hears, once for each step, which zones were added, changed or removed. Returns a function that ends that. */
  onChange(listener: (change: ZonesChange) => void): () => void {
    this.checkAlive();
    checkCallback(listener ?? false, 'The listener');
    return this.store.listen(listener);
  }

  /** The exact number of a zone's cells, found without making them. A count above 2^53 is refused. */
  async count(id: string, level: Level, options?: CoverOptions): Promise<number> {
    const context = this.#context(options, ['containment']);
    const { handle } = this.store.byId(id);
    const counter = this.native.counter(handle, checkedLevel(level), containmentOf(options?.containment));
    return runTask(counter, context, () => counter.count());
  }

  /** A zone's codes in batches, which are made no faster than they are taken. */
  codes(id: string, level: Level, options: CodesOptions = {}): AsyncIterable<string[]> {
    return codesOf(this, id, level, options);
  }

  /** Every cell of a zone as instance data, made by the workers. A tile is valid until the next is asked for. */
  async *instances(id: string, level: Level, options?: CoverOptions): AsyncIterable<Tile> {
    const { pacer } = this.#context(options, ['containment']);
    const { engine } = this;
    const { handle } = this.store.byId(id);
    const stream = this.native.stream(handle, checkedLevel(level), containmentOf(options?.containment));
    const release = this.own(() => stream.delete());
    try {
      for (let record; (record = stream.advance()) !== null; await pacer.yieldIfDue()) {
        engine.dispatch();
        if (!record && this.heights.native.isWanting()) await this.heights.fetcher.fetch(pacer);
        else if (!record) await pacer.wait(engine.progress());
        else
          yield new HeapTile(engine.native.wasmMemory, record, `i${++streamedTiles}`, level, [
            { id, count: record[1] },
          ]);
      }
    } finally {
      release();
      engine.wake();
    }
  }

  /** Turns heights above sea level or the ground into heights above the ellipsoid, by this airspace's models. */
  async toEllipsoid(positions: readonly Position[], reference: Reference, options?: WorkOptions): Promise<Position[]> {
    return toEllipsoid(positions, reference, this.#context(options));
  }

  /** The ids of the zones that hold a position, oldest first. A position without a height means any height. */
  zonesAt(position: Position, options?: PointOptions): string[] {
    return this.#points.zonesAt(position, options);
  }

  /** As `zonesAt`, for lon, lat, lon, lat, … or, with 3 `dimensions`, lon, lat, height, …. */
  async zonesAtMany(
    coordinates: Float64Array,
    dimensions: 2 | 3,
    options: PointOptions & WorkOptions = {},
  ): Promise<ZonesOfPoints> {
    return this.#points.zonesAtMany(coordinates, dimensions, options, this.#context(options, POINT_OPTIONS));
  }

  /** Each stretch of a route on which the aircraft, with its margins, touches a zone, in the order of their entries. */
  async checkRoute(route: Route, options: QueryOptions & { signal?: AbortSignal } = {}): Promise<Conflict[]> {
    const context = this.#context(options, ['level', 'filter']);
    return this.#compute(context, route, (glue, input) => glue.conflictsOf(this, input, options, context));
  }

  /** Cubic metres, up to the ceiling, to within 0.1%. */
  async volume(id: string, options?: WorkOptions): Promise<number> {
    const context = this.#context(options);
    return this.#compute(context, id, (glue, input) => glue.volumeOf(this.store, input, context));
  }

  /** Each pair of zones that share some volume for some time, the older first. Touching is not sharing. */
  async overlaps(options: PointOptions & WorkOptions = {}): Promise<[string, string][]> {
    const context = this.#context(options, POINT_OPTIONS);
    return this.#compute(context, options, (glue, input) => glue.overlapsOf(this.store, input, context));
  }

  /** Checks a whole fleet against the zones, and its aircraft against each other. */
  async monitor(traffic: Traffic, options: MonitorOptions = {}): Promise<TrafficReport> {
    const context = this.#context(options, MONITOR_OPTIONS);
    return this.#compute(context, traffic, (glue, input) => glue.monitor(this.store, input, options, context));
  }

  /** A route with times, as the cells of its corridor and when the aircraft is in each. */
  async occupancy(route: Route, level: Level, options?: WorkOptions): Promise<Occupancy> {
    const context = this.#context(options);
    return this.#compute(context, route, (glue, input) => glue.occupancyOf(input, level, context));
  }

  /** A route that passes `checkRoute` with the same options. Where there is none, it rejects with 'no-route'. */
  async planRoute(request: PlanRequest, options: QueryOptions & WorkOptions = {}): Promise<Route> {
    const context = this.#context(options, ['level', 'filter']);
    return this.#compute(context, request, (glue, input) => glue.planRoute(this, input, options, context));
  }

  /** The zones as they are now. `load` reads the GeoJSON back with nothing lost. */
  async export(format: ExportFormat, options: ExportOptions = {}): Promise<Blob> {
    return exportZones(this.store, this.engine, format, options, this.#context(options, ['filter']));
  }

  /** The routes of a flight plan: DJI's KMZ, a .plan, a .waypoints, or lines in GPX, KML, GeoJSON or a table. */
  async readRoutes(data: FileData | object, options: ReadRoutesOptions = {}): Promise<Route[]> {
    return readRoutes(data, options, { ...this.#context(options, READ_ROUTES_OPTIONS), engine: this.engine });
  }

  /** A file of a route. It is refused if, as the format holds it, it would have a conflict that the route has not. */
  async writeRoute(route: Route, format: RouteFormat, options: WriteRouteOptions = {}): Promise<Blob> {
    const context = this.#context(options, ['speed', 'model']);
    const check = (each: Route) => this.checkRoute(each, { signal: options.signal });
    return writeRoute(route, format, options, { ...context, engine: this.engine, check });
  }

  createView(options: ViewOptions = {}): View {
    this.checkAlive();
    return new View(this, options);
  }

  /** `known` names the options besides those of all long work. */
  #context(options: WorkOptions = {}, known: readonly string[] = []): BuildContext {
    checkOptions(options, [...known, 'signal', 'onProgress']);
    checkCallback(options.onProgress, 'onProgress');
    const pacer = new Pacer(this, options.signal);
    const onProgress = (share: number) => options.onProgress?.(share, 1);
    return { native: this.engine.native, heights: this.heights, store: this.store, pacer, onProgress };
  }

  #compute<Input, T>(
    { pacer }: BuildContext,
    given: Input,
    work: (glue: Computing, input: Input) => Promise<T>,
  ): Promise<T> {
    const input = computing.isReady(this.engine) ? given : heldFromChange(given);
    return computing.use(this.engine, pacer, (glue) => work(glue, input));
  }

  /** With nothing to wait for, the work starts within this call. */
  #inTurn<T>(subject: unknown, { pacer }: BuildContext, work: () => Promise<T>): Promise<T> {
    const earlier = this.#turns.get(subject);
    const result = earlier ? pacer.wait(earlier).then(work) : work();
    const turn = Promise.allSettled([earlier, result]).then(() => {
      if (this.#turns.get(subject) === turn) this.#turns.delete(subject);
    });
    this.#turns.set(subject, turn);
    return result;
  }

  async #add<T extends { id?: string }>(
    input: T,
    options: WorkOptions | undefined,
    make: (input: T, context: BuildContext) => Promise<Draft>,
  ): Promise<string> {
    const context = this.#context(options);
    checkObject(input, 'The zone');
    const wanted = input.id == null ? undefined : this.store.freeId(input.id);
    const draft = await make(withoutOrigin(input), context);
    return this.#finish(draft, context, () => {
      const id = this.store.freeId(wanted);
      this.store.checkRoomFor(1);
      this.store.put(id, draft);
      return id;
    });
  }

  #finish<T>(draft: Draft, { pacer }: BuildContext, store: () => T): T {
    try {
      pacer.check();
      return store();
    } finally {
      draft.volume?.delete();
      draft.release?.();
    }
  }
}
