import type { LoadOptions } from '../api/files.js';
import type { Pacer } from '../runtime/pacer.js';
import { featuresOf } from './document.js';
import { openFile } from './file.js';
import { parseJson } from './json.js';
import { ZoneReader, type FileVolume } from './reader.js';
import { textOf } from './text.js';
import { paced } from './work.js';

export { toWgs84 } from './datum.js';
export type { FileVolume };

/** Lists the volumes of a file. Rejects only for faults of the options or of the whole file. */
export async function readVolumes(data: unknown, options: LoadOptions, pacer: Pacer): Promise<FileVolume[]> {
  const reader = new ZoneReader(options);
  const file = await openFile(data, options, pacer);
  const document = 'json' in file ? parseJson(await paced(textOf(file.json), pacer)) : file.document;
  const features = await featuresOf(document, pacer);
  reader.readHeader(document);
  const volumes: FileVolume[] = [];
  for (let index = 0; index < features.length; index++) {
    reader.read(features[index], index, volumes);
    if (index % 64 === 63 && pacer.timeLeft <= 0) await pacer.yieldIfDue();
  }
  reader.finish();
  return volumes;
}
