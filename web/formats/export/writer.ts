import { GridError, messageOf, shown } from '../../error.js';
import type { HeightContext } from '../routes/profile.js';
import type { SavedZone } from './saved-zone.js';

export interface ExportContext extends HeightContext {
  heights: HeightContext['heights'] & { ceiling: number };
}

export interface ZoneWriter {
  type: string;
  head: string;
  tail: string;
  /** The text of some zones. `isFirst` if none has come before them. */
  write(zones: SavedZone[], isFirst: boolean, context: ExportContext): Promise<Blob>;
}

/** For what `JSON.stringify` throws on. */
export function unwritable(id: string, cause: unknown): GridError {
  const message = `The properties of the zone ${shown(id)} cannot be written as JSON (${messageOf(cause)}).`;
  return new GridError('invalid-option', message, { cause, problem: 'bad-value', name: 'properties', id });
}
