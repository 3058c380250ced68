import { isZoneHeader } from './columns.js';
import type { Feature } from './source.js';
import { readTables } from './table-zones.js';
import type { Work } from './work.js';
import { parseXlsx } from './xlsx.js';
import type { Archive } from './zip.js';

export function* readWorkbook(archive: Archive): Work<Feature[]> {
  return yield* readTables((takeRows) => parseXlsx(archive, isZoneHeader, takeRows));
}
