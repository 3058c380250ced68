// A program that names every public type and member. It is compiled, and never run.
import type * as G from 'beidou-grid-wasm';
import { GridError, loadGrid } from 'beidou-grid-wasm';
import { type CesiumOption, GridPrimitive, groundFromTerrain, LodGroupPrimitive } from 'beidou-grid-wasm/cesium';
import { GridLayer, groundFromTiles } from 'beidou-grid-wasm/maplibre';
import { GridRenderer, GridViewer } from 'beidou-grid-wasm/viewer';

/** Compiles only if each value is a `T`. */
declare function are<T>(...values: T[]): void;
declare const canvas: HTMLCanvasElement, cesium: object, terrain: object, signal: AbortSignal, blob: Blob;

const level: G.Level = 7;
const position: G.Position = [117, 39, 50];
const vector: G.Vec3 = [1, 0, 0];

const grid: G.Grid = await loadGrid({ threads: 2, threading: 'worker' });
are<'pthreads' | 'worker'>(grid.threading);
are<number>(grid.allocatedBytes);

const code: string = grid.encode([117, 39], level);
const cell: G.Cell = grid.decode(code);
are<number>(cell.level, cell.west, cell.south, cell.east, cell.north);
are<number | undefined>(cell.bottom, cell.top);
are<string>(cell.code, grid.parent(code), grid.parent(code, 3));
are<string>(grid.toGeoSOT(code), grid.fromGeoSOT(code), grid.toAnnexC(code), grid.fromAnnexC(code));
are<string[]>(grid.encodeMany(new Float64Array(3), level, 3), grid.children(code));
are<string[]>(grid.neighbors(code), grid.neighbors(code, { diagonal: true }));
const set = new Set([code]);
are<string[]>(grid.compact(set), grid.uncompact(set, 8));
are<string[]>(grid.union(set, [code]), grid.intersection(set, [code]), grid.difference(set, [code]));

const reference: G.Reference = 'msl';
const limit: G.Limit = { height: 120, reference };
const model: G.HeightModel = (lonLat) => Promise.resolve(lonLat.slice(0, lonLat.length / 2));
const ground: G.Ground = groundFromTerrain(terrain, { reference: 'msl', cesium });
are<G.AirspaceOptions>({ ground, geoid: 0 }, { ground: { height: model, reference: 'ellipsoid' }, ceiling: 9000 });
const airspace: G.Airspace = grid.createAirspace({ ground });

const active = [{ start: new Date(), end: '2030-01-01T00:00Z' }, {}];
const input: G.ZoneInput = { geometry: {}, radius: 5, lower: 0, upper: limit, reference, active, color: 'red' };
const margins = { horizontalMargin: 5, verticalMargin: 5, timeMargin: 5 };
const route: G.Route = { positions: [position, position] as const, reference, times: [new Date(), ''], ...margins };
const cells: G.CellsInput = { id: 'c', codes: [code], lower: 0, upper: limit, reference, colors: ['red'] };
const id: string = await airspace.add({ ...input, id: 'a', name: 'A', properties: { any: 1 } });
are<string>(await airspace.addRoute({ ...route, id: 'r', color: 'red' }));
are<string>(await airspace.addCells({ ...cells, values: new Float32Array(1), domain: [0, 1], ramp: ['red', 'blue'] }));
await airspace.update(id, { upper: Infinity, values: [1], visible: false });

const loading: G.LoadOptions = {
  group: 'server',
  reference,
  zone: (properties, index) => ({ id: String(index), upper: Number(properties.top) }),
  datum: 'gcj02',
  skipInvalid: true,
  onProgress: (done, total) => are<number>(done, total),
  signal,
};
for (const data of [{}, '', blob, new ArrayBuffer(0), new Uint8Array(0)]) {
  const { added, skipped }: G.LoadResult = await airspace.load(data, loading);
  are<string[]>(added);
  are<{ index: number; id?: string; reason: string }[]>(skipped);
}

const zone: G.Zone = airspace.get(id) ?? airspace.zones[0];
are<Partial<G.ZoneInput> & { id: string; sourceId?: string; group?: string; visible: boolean }>(zone);
are<Record<'west' | 'south' | 'east' | 'north' | 'bottom' | 'top', number>>(zone.bounds);

are<G.Containment>('overlap', 'center', 'inside');
const cover: G.CoverOptions = { containment: 'inside', signal };
are<number>(await airspace.count(id, level, cover));
for await (const codes of airspace.codes(id, level, { ...cover, compact: true })) are<string[]>(codes);
for await (const tile of airspace.instances(id, level, cover)) are<G.Tile>(tile);

const query: G.QueryOptions = { level, filter: ({ visible }) => visible };
are<G.Position[]>(await airspace.toEllipsoid([position], 'ground'));
are<string[]>(airspace.zonesAt(position, { ...query, time: new Date() }));
const [conflict]: G.Conflict[] = await airspace.checkRoute(route, { ...query, signal });
are<{ kind: string; zoneId?: string; entry: G.RoutePoint; exit: G.RoutePoint; code?: string }>(conflict);
are<{ position: G.Position; distance: number; time?: Date }>(conflict.entry);

const options: G.ViewOptions = {
  style: 'cells',
  level,
  lod: { cellSize: 0.01, distances: { 7: 1500 }, hysteresis: 0.1 },
  budget: { cells: 1, byLevel: { 7: 1 }, queue: 1 },
  cache: { tiles: 1, cells: 1, byLevel: { 7: { tiles: 1, cells: 1 } } },
  deferWhileMoving: { levels: [7], idleMs: 100 },
  time: new Date(),
  onError: (error) => are<string>(error.code, error.message),
};
const view: G.View = airspace.createView(options);
const camera: G.Camera = { position: vector, direction: vector, up: vector, width: 1, height: 1, fovY: 1 };
const frame: G.Frame = view.update({ ...camera, orthographicHeight: 1 }, 0);
are<{ released: readonly string[]; settled: boolean }>(frame);
const [tile] = frame.tiles;
are<{ key: string; colorVersion: number; level: G.Level; count: number; kind: 'boxes' | 'faces' }>(tile);
are<readonly { id: string; count: number }[]>(tile.zones);
are<Float32Array>(tile.matrices, tile.colors);
are<G.Vec3>(tile.origin, tile.offset);
view.setOptions({ style: 'shell' });
const { activeCells, activeTiles, activeCellsByLevel, cachedCells, cachedTiles, ...work }: G.Stats = view.stats;
are<number>(activeCells, activeTiles, activeCellsByLevel[7], cachedCells, cachedTiles);
are<number>(work.queuedTiles, work.generatedTiles, work.cacheHits);
const picked: G.PickedCell | undefined = view.pick({ origin: vector, direction: vector });
are<(G.Cell & { zoneId?: string; value?: number }) | undefined>(picked);

const floats = new Float32Array(9);
const mesh: G.Mesh = { positions: floats, normals: floats, indices: new Uint16Array(3) };
const sizes = { lod1Size: 0.3, lod2Size: 0.2, lod3Size: 0.1, cullSize: 0, hysteresis: 0.1 };
const levels: G.LodGroupOptions = { mesh, lod1: mesh, lod2: mesh, lod3: mesh, ...sizes };
const group: G.LodGroup = grid.createLodGroup(levels);
group.setInstances({ positions: new Float64Array(3), headings: floats, scales: floats, colors: floats });

const look: G.Appearance = { fill: true, opacity: 0.3, edges: true, edgeColor: 'red', edgeFadeDistance: 900 };
const withCesium: CesiumOption = { cesium };
const primitive = new GridPrimitive(airspace, { ...options, ...look, ...withCesium });
primitive.show = primitive.isDestroyed();
are<object>(new LodGroupPrimitive(group, withCesium));

const viewer = new GridViewer(canvas, airspace, { ...options, ...look });
viewer.setCamera({ position, heading: 0, pitch: -45 });
viewer.zoomTo();
viewer.zoomTo(id);
const guest = new GridRenderer(canvas.getContext('webgl2')!, airspace, { onChange() {}, restoreState: false });
guest.render({ view: floats, projection: [1], origin: position, logarithmicFar: 1e6 });
are<G.Ground>(groundFromTiles({ tiles: [''], encoding: 'terrarium', maxzoom: 12 }, { spacing: 30, fetch }));
const layer = new GridLayer(airspace, { ...options, ...look, id: 'zones' });
for (const renderer of [viewer, guest, layer]) {
  renderer.add(group);
  are<G.PickedCell[]>(renderer.pickAll({ x: 0, y: 0 }));
  are<{ group: G.LodGroup; index: number } | undefined>(renderer.pickInstance({ x: 0, y: 0 }));
}
for (const renderer of [primitive, viewer, guest, layer]) {
  renderer.setOptions({ ...options, ...look });
  are<G.Stats>(renderer.stats);
  are<Promise<void>>(renderer.settled());
  are<G.PickedCell | undefined>(renderer.pick({ x: 0, y: 0 }));
}

try {
  // @ts-expect-error The types are real: were they `any`, this would compile.
  grid.encode('117, 39', level);
} catch (error) {
  if (error instanceof GridError) are<Error & { code: string }>(error);
}
airspace.remove(id);
for (const thing of [viewer, primitive, group, view, airspace, grid]) thing.destroy();
