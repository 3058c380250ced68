import type { ZoneInput } from '../api/zones.js';
import { GridError, shown } from '../error.js';

/** For a zone whose `readAs` is not the role in which it would serve. */
export function readForOtherRole(id: unknown, readAs: string): GridError {
  const cause = `${id == null ? 'The zone' : `The zone ${shown(id)}`} reads two ways in its file, and was read as is safe only for a ${readAs} zone.`;
  const cure = 'Load it with the other role from a zone function, or update its readAs to undefined if it is exact.';
  return new GridError('invalid-option', `${cause} ${cure}`, { problem: 'read-as', id, value: readAs });
}

export function checkReadAs({ id, role, readAs }: ZoneInput): void {
  if (readAs != null && readAs !== (role ?? 'keep-out')) throw readForOtherRole(id, readAs);
}
