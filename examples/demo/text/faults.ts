// The package's messages are for programmers. The demo words its own, from an error's `code` and `details`.
import { type Airspace, GridError, type SkippedFeature } from 'beidou-grid-wasm';
import { nameOf } from './format.js';
import { text } from './index.js';

/** Its message is already in the visitor's words. */
export class VisitorError extends Error {}

/** Each detail as text, which is empty if the error lacks it. */
export type Said = (name: string) => string;

function asText(value: unknown): string {
  if (value === undefined) return '';
  if (typeof value === 'number') return value.toLocaleString(text().locale, { maximumFractionDigits: 7 });
  const whole = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return whole.length > 60 ? `${whole.slice(0, 60)}…` : whole;
}

/** For an error, or for a feature that a file was refused for. With an `airspace`, a zone is called by its name. */
export function wordsFor(fault: unknown, airspace?: Airspace): string {
  if (fault instanceof VisitorError) return fault.message;
  const { faults, place, unexpected } = text();
  if (fault instanceof Error && !(fault instanceof GridError)) return unexpected;

  const { code, details = {} } = fault as SkippedFeature;
  const zone = typeof details.id === 'string' ? airspace?.get(details.id) : undefined;
  const { other } = details;
  const values: typeof details = {
    ...details,
    otherName: other?.name,
    otherValue: other?.value,
    zone: zone && nameOf(zone),
  };
  const say: Said = (name) => asText(values[name]);
  const wordings: Partial<Record<string, (say: Said) => string>> = faults;
  const wording = wordings[details.problem ?? say('option')] ?? wordings[code];
  const line = details.line ?? details.row;
  return (line === undefined ? '' : place(line)) + (wording?.(say) ?? unexpected);
}
