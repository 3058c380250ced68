import { isZoneHeader } from '../../columns.js';
import type { Work } from '../../work.js';
import { parseXlsx } from '../../xlsx.js';
import type { Archive } from '../../zip.js';
import type { Defaults, Flight } from './flight.js';
import { readTables } from './table.js';

export function* readWorkbook(archive: Archive, defaults: Defaults): Work<Flight[]> {
  return yield* readTables(yield* parseXlsx(archive, isZoneHeader), defaults);
}
