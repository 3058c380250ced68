// From a file of any format to its flights. Each reader is fetched when a file first needs it.

import type { ReadRoutesOptions } from '../../../api/flight-plans.js';
import { GridError, shown } from '../../../error.js';
import type { Engine } from '../../../runtime/engine.js';
import { missingFile } from '../../../runtime/faults.js';
import type { Pacer } from '../../../runtime/pacer.js';
import { bytesOf, isFileContent } from '../../bytes.js';
import { isObject } from '../../fields.js';
import { formatOf, refuseForeignJson } from '../../format.js';
import { JsonScanner, type JsonPiece } from '../../json-scan.js';
import { headOf, longTextOf, textOf } from '../../text.js';
import type { XmlElement } from '../../xml.js';
import type { Defaults, Flight } from './flight.js';

type Options = Defaults & Pick<ReadRoutesOptions, 'encoding' | 'datum'> & { engine: Engine };

/** In the order in which they count. */
const MEMBERS = [
  /(^|[/\\])(waylines\.wpml|template\.kml)$/i,
  /\.(ov)?kml$/i,
  /\.(plan|waypoints|gpx|(geo)?json|csv|kmz)$/i,
];

export async function flightsOf(data: unknown, options: Options, pacer: Pacer, depth = 0): Promise<Flight[]> {
  if (!isFileContent(data)) return readJson([{ document: data }], options, pacer);
  const content = typeof data === 'string' ? data : await bytesOf(data);
  const head = headOf(content);
  const format = formatOf(head);
  if (format === 'zip' && typeof content !== 'string' && depth < 2) return readArchive(content, options, pacer, depth);
  if (format === 'zip')
    throw new GridError('unsupported-format', 'A zip archive must be passed as its own bytes.', { problem: 'archive' });
  if (format === 'kml' || format === 'gpx') return readXml([content], options, pacer);
  if (format === 'openair') return [];

  const isJson = format === 'json' && !/^\[\s*\[\s*[\d-]/.test(head);
  const scan = (json: string | Uint8Array) =>
    readJson(new JsonScanner(options.engine, pacer).pieces(json), options, pacer);
  // A byte-order mark is not ASCII.
  if (isJson && typeof content !== 'string' && !options.encoding && content[0] < 128) return scan(content);
  const text = await pacer.run(textOf(content, options.encoding));
  if (isJson) return scan(text);
  const read =
    format === 'waypoints'
      ? (await import('./waypoints.js').catch(missingFile)).readWaypoints
      : (await import('./table.js').catch(missingFile)).readText;
  return pacer.run(read(text, options));
}

async function readJson(
  pieces: AsyncIterable<JsonPiece> | [{ document: unknown }],
  options: Options,
  pacer: Pacer,
): Promise<Flight[]> {
  const lists: Flight[][] = [];
  for await (const piece of pieces) {
    const content = 'features' in piece ? piece.features : piece.document;
    if (isObject(content)) refuseForeignJson(content);
    if (isObject(content) && content.fileType === 'Plan') {
      return pacer.run((await import('./qgc.js').catch(missingFile)).readPlan(content, options));
    }
    const { readGeoJsonLines } = await import('./geojson.js').catch(missingFile);
    lists.push(
      await pacer.run(readGeoJsonLines(content, options.datum, 'coordinates' in piece ? piece.coordinates : undefined)),
    );
  }
  return lists.flat();
}

async function readXml(files: (string | Uint8Array)[], options: Options, pacer: Pacer): Promise<Flight[]> {
  const { parseXml } = await import('../../xml.js').catch(missingFile);
  const roots: XmlElement[] = [];
  for (const file of files) roots.push(await pacer.run(parseXml(await pacer.run(longTextOf(file, options.encoding)))));
  if (roots.some((root) => root.child('Document')?.child('missionConfig'))) {
    return pacer.run((await import('./wpml.js').catch(missingFile)).readWpml(roots, options));
  }
  const lists: Flight[][] = [];
  for (const root of roots) {
    const read =
      root.name === 'gpx'
        ? (await import('./gpx.js').catch(missingFile)).readGpx
        : (await import('./kml.js').catch(missingFile)).readKmlLines;
    lists.push(await pacer.run(read(root)));
  }
  return lists.flat();
}

async function readArchive(bytes: Uint8Array, options: Options, pacer: Pacer, depth: number): Promise<Flight[]> {
  const archive = new (await import('../../zip.js').catch(missingFile)).Archive(bytes);
  if (archive.names(/^xl[/\\]workbook\.xml$/i).length > 0) {
    return pacer.run((await import('./workbook.js').catch(missingFile)).readWorkbook(archive, options));
  }
  const pattern = MEMBERS.find((each) => archive.names(each).length > 0);
  const names = pattern ? archive.names(pattern) : [];
  const isMission = pattern === MEMBERS[0] && new Set(names.map((name) => name.at(-4))).size === names.length;
  if (!pattern || (names.length > 1 && !isMission && pattern !== MEMBERS[1])) {
    const cause = `The zip archive holds ${pattern ? 'several flight plans' : 'no flight plan'}: ${shown(archive.names())}.`;
    throw new GridError('unsupported-format', `${cause} Unpack it, and read each plan in it.`, {
      problem: 'archive',
      names: archive.names(),
    });
  }
  const members = await pacer.run(archive.unpack(pattern));
  // What the aircraft flies counts before the template.
  const files = names.sort((a, b) => +/\.wpml$/i.test(b) - +/\.wpml$/i.test(a)).map((name) => members.get(name)!);
  return pattern === MEMBERS[2] ? flightsOf(files[0], options, pacer, depth + 1) : readXml(files, options, pacer);
}
