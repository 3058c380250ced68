import type { LoadOptions } from '../api/files.js';
import type { ZoneInput } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import { sourcesOf } from './document.js';
import { parseJson } from './json.js';
import { isFileContent, textOf } from './text.js';
import { zoneOf } from './zone.js';

export { toWgs84 } from './datum.js';

/** One footprint between two limits. A feature gives at least one, however malformed it is. */
export interface FileVolume {
  /** That of its feature in the file. */
  index: number;
  /** The file's id for it, which other volumes may share. */
  sourceId?: string;
  /**
   * Applies the options `reference` and `zone`, and throws a `GridError` if the volume cannot be read. Each limit is
   * `{ height, reference }` or `Infinity`. Coordinates are the file's own arrays, unchecked, and have yet to go through
   * `toWgs84`. There is an `id` only if `zone` returned one.
   */
  read(): ZoneInput;
}

/** Lists the volumes of a GeoJSON, ED-269 or ED-318 file. Rejects only for faults of the options or the whole file. */
export async function readVolumes(
  data: object | string | Blob | ArrayBuffer | Uint8Array,
  options: LoadOptions,
): Promise<FileVolume[]> {
  checkChoice('reference', options.reference, ['ellipsoid', 'msl', 'ground']);
  checkChoice('datum', options.datum, ['wgs84', 'gcj02', 'bd09']);
  if (options.zone !== undefined && typeof options.zone !== 'function') {
    throw new GridError('invalid-option', `The option zone is ${shown(options.zone)}, but must be a function.`);
  }

  const document = isFileContent(data) ? parseJson(await textOf(data)) : data;
  return sourcesOf(document, options.datum).map((source) => ({
    index: source.index,
    sourceId: source.id,
    read: () => zoneOf(source, options),
  }));
}

function checkChoice(option: string, value: string | undefined, choices: string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new GridError(
    'invalid-option',
    `The option ${option} is ${shown(value)}, but must be one of ${shown(choices)}.`,
  );
}
