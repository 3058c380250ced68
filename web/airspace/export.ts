// Writes the zones as they are at the call, while the airspace goes on changing.

import type { ExportFormat, ExportOptions } from '../api/flight-plans.js';
import type { Zone } from '../api/zones.js';
import { checkCallback } from '../check.js';
import { badValue, GridError, shown } from '../error.js';
import type { SavedZone } from '../formats/export/saved-zone.js';
import type { ZoneWriter } from '../formats/export/writer.js';
import type { Engine } from '../runtime/engine.js';
import type { Work } from '../formats/work.js';
import { missingFile } from '../runtime/faults.js';
import type { Handle, Native, NativeAirspace, NativeTask } from '../runtime/native.js';
import { runTask } from '../runtime/task.js';
import type { BuildContext } from './draft.js';
import type { Entry } from './entry.js';
import type { Store } from './store.js';

const ZONES_AT_A_TIME = 256;

const WRITERS: Record<ExportFormat, () => Promise<ZoneWriter>> = {
  geojson: async () => (await import('../formats/export/geojson.js')).GEOJSON,
  kml: async () => (await import('../formats/export/kml.js')).KML,
};

/** Of src/bindings/export.cpp. */
interface NativeSnapshot extends Handle {
  boundsAt(index: number): Float64Array;
}

interface NativeExport extends Native {
  snapshotOf(airspace: NativeAirspace): NativeSnapshot;
  sketchAt(snapshot: NativeSnapshot, index: number, isLayered: boolean): NativeTask & { numbers(): Float64Array };
}

export async function exportZones(
  store: Store,
  engine: Engine,
  format: ExportFormat,
  { filter, onProgress }: ExportOptions,
  context: BuildContext,
): Promise<Blob> {
  if (!Object.hasOwn(WRITERS, format)) throw badValue('format', format, "'geojson' or 'kml'");
  checkCallback(filter, 'filter');
  const { pacer, heights } = context;
  const { entries } = store;
  const native = context.native as NativeExport;
  const snapshot = native.snapshotOf(store.native);
  const zoneAt = (entry: Entry, index: number): Zone =>
    store.findHandle(entry.handle) === entry ? entry.zone : entry.zoneWithin(snapshot.boundsAt(index));
  const savedAt = (entry: Entry, index: number, geometry: object | undefined): SavedZone => ({
    zone: Object.assign(entry.describe(), { id: entry.id, visible: entry.visible, geometry }),
    async sketch(isLayered) {
      await pacer.wait(engine.link('computing'));
      const sketch = native.sketchAt(snapshot, index, isLayered);
      return runTask(sketch, { pacer, heights }, () => sketch.numbers());
    },
  });

  const leftOut = new Set<string>();
  function* zonesFrom(first: number, end: number): Work<SavedZone[]> {
    const zones: SavedZone[] = [];
    for (let index = first; index < end; index++, yield) {
      const entry = entries.at(index);
      if (!filter || filter(zoneAt(entry, index))) {
        const unpacking = entry.recipe.geometry?.();
        zones.push(savedAt(entry, index, unpacking && (yield* unpacking)));
      } else leftOut.add(entry.id);
    }
    return zones;
  }

  try {
    const writer = await pacer.wait(WRITERS[format]().catch(missingFile));
    const [parts, combined] = [[] as Blob[], [] as Partial<Zone>[]];
    for (let next = 0; next < entries.length; await pacer.yieldIfDue()) {
      const zones = await pacer.run(zonesFrom(next, (next = Math.min(next + ZONES_AT_A_TIME, entries.length))));

      for (const { zone } of zones) if (zone.include) combined.push(zone);
      if (zones.length > 0) parts.push(await writer.write(zones, parts.length === 0, context));
      onProgress?.(next, entries.length);
    }
    if (format === 'geojson' && leftOut.size > 0) for (const zone of combined) checkMembers(zone, leftOut);
    return new Blob([writer.head, ...parts, writer.tail], { type: writer.type });
  } finally {
    snapshot.delete();
  }
}

/** Without one, it would come back with another shape. */
function checkMembers({ id, include, within, exclude }: Partial<Zone>, leftOut: Set<string>): void {
  for (const list of [include, within, exclude]) {
    const member = list?.find((each) => leftOut.has(each));
    if (member === undefined) continue;
    const cause = `The filter keeps the combined zone ${shown(id)}, and leaves out its member ${shown(member)}.`;
    throw new GridError('invalid-option', `${cause} Keep both, or neither.`, { problem: 'lost-member', id, member });
  }
}
