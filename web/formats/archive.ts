// The zones in a zip archive: a KMZ, a workbook, shapefiles, or one file of another format.

import { GridError, shown } from '../error.js';
import { missingFile } from '../runtime/faults.js';
import type { Pacer } from '../runtime/pacer.js';
import { refuse } from './format.js';
import type { Feature } from './source.js';
import { longTextOf } from './text.js';
import { Archive } from './zip.js';

const KML = /\.(ov)?kml$/i;
const SHAPES = /\.shp$/i;
/** Beside KML or a shapefile, these hold zones too, while a table or other JSON describes them. */
const RIVALS = /\.(geojson|(ov)?kmz|zip)$/i;
/** Text of another kind counts only where it is alone, since it is mostly a note. */
const OTHERS = [/\.((geo)?json|csv|tsv|wkt|plan|waypoints|air|kmz|ovkmz|xlsx|zip)$/i, /\.txt$/i];

/** The features, or the bytes of the one file that holds them. */
export async function readArchive(
  bytes: Uint8Array,
  encoding: string | undefined,
  pacer: Pacer,
): Promise<Feature[] | Uint8Array> {
  const archive = new Archive(bytes);
  const has = (pattern: RegExp) => archive.names(pattern).length > 0;
  if (has(/\.wpml$/i)) refuse('a DJI flight plan, a file of routes and not of zones', 'Use readRoutes.');
  if (has(/^content\.xml$/)) refuse('an OpenDocument file', 'Save it as .xlsx or CSV.');
  if (has(/^xl[/\\]workbook\.xml$/i)) {
    const { readWorkbook } = await import('./workbook-zones.js').catch(missingFile);
    return pacer.run(readWorkbook(archive));
  }

  if ((has(KML) || has(SHAPES)) && !has(RIVALS)) {
    const lists: Feature[][] = [];
    if (has(SHAPES)) {
      const { readShapefiles } = await import('./shapefile.js').catch(missingFile);
      lists.push(await readShapefiles(archive, encoding, pacer));
    }
    for (const file of (await pacer.run(archive.unpack(KML))).values()) {
      const { readKml } = await import('./kml.js').catch(missingFile);
      lists.push(await pacer.run(readKml(await pacer.run(longTextOf(file, encoding)), archive.names(KML))));
    }
    return ([] as Feature[]).concat(...lists);
  }
  const pattern = OTHERS.find(has);
  if (pattern && archive.names(pattern).length === 1 && !has(KML) && !has(SHAPES)) {
    return [...(await pacer.run(archive.unpack(pattern))).values()][0];
  }
  const cause = `The zip archive holds ${pattern ? 'several files that could have zones' : 'no zone file'}: ${shown(archive.names())}.`;
  throw new GridError('unsupported-format', `${cause} Unpack it, and load each zone file in it.`, {
    problem: 'archive',
    names: archive.names(),
  });
}
