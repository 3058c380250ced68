// From a file of any format to its features. Each reader is fetched when a file first needs it.

import type { LoadOptions } from '../api/files.js';
import { missingFile } from '../runtime/faults.js';
import type { Pacer } from '../runtime/pacer.js';
import { bytesOf, isFileContent } from './bytes.js';
import { formatOf, refuse, type Format } from './format.js';
import { type Text, whole } from './long-text.js';
import { headOf, longTextOf, markedEncoding } from './text.js';
import type { Work } from './work.js';

/** JSON that has yet to be parsed, or what `featuresOf` takes. Bytes of JSON have no mark, and should be UTF-8. */
export type OpenedFile = { json: Text | Uint8Array } | { document: unknown };

type Reader = (text: Text) => Work<unknown>;

function ofWhole(read: (text: string) => Work<unknown>): Reader {
  return (text) => read(whole(text));
}

const READERS: Record<Exclude<Format, 'json' | 'zip' | 'gpx'>, () => Promise<Reader>> = {
  kml: async () => (await import('./kml.js')).readKml,
  openair: async () => (await import('./openair.js')).readOpenAir,
  waypoints: async () => ofWhole((await import('./mavlink-fence.js')).readWaypointsFence),
  wkt: async () => ofWhole((await import('./wkt.js')).readWkt),
  csv: async () => (await import('./table-zones.js')).readCsv,
};

export async function openFile(data: unknown, { encoding }: LoadOptions, pacer: Pacer): Promise<OpenedFile> {
  if (!isFileContent(data)) return { document: data };
  let content = typeof data === 'string' ? data : await bytesOf(data);
  let format = formatOf(headOf(content));
  if (format === 'zip' && typeof content !== 'string') {
    const { readArchive } = await import('./archive.js').catch(missingFile);
    const found = await readArchive(content, encoding, pacer);
    if (Array.isArray(found)) return { document: found };
    [content, format] = [found, formatOf(headOf(found))];
  }
  if (format === 'zip') refuse('a zip archive given as text, or within another', 'Pass its own bytes.');
  if (format === 'gpx') refuse('GPX, a file of routes and not of zones', 'Use readRoutes.');

  if (format === 'json' && typeof content !== 'string' && !encoding && !markedEncoding(content)) {
    return { json: content.subarray(content[0] === 0xef && content[1] === 0xbb ? 3 : 0) };
  }
  const text = await pacer.run(longTextOf(content, encoding));
  if (format === 'json') return { json: text };
  const read = await READERS[format]().catch(missingFile);
  return { document: await pacer.run(read(text)) };
}
