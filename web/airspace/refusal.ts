import type { SkippedFeature } from '../api/files.js';
import { GridError, shown } from '../error.js';

const MOST_CAUSES = 3;
const MOST_NAMES = 3;

function namesOf(features: SkippedFeature[]): string {
  const names = features
    .slice(0, MOST_NAMES)
    .map(({ index, id }) => (id === undefined ? index : `${index} (id ${shown(id)})`));
  const more = features.length - names.length;
  return `Feature${names.length > 1 ? 's' : ''} ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** Why a file was not loaded: a reason for each kind of fault, the commonest first. `features` has them all. */
export function refusalOf(skipped: SkippedFeature[], total: number): GridError {
  const byCode = new Map<string, SkippedFeature[]>();
  for (const feature of skipped) if (!byCode.get(feature.code)?.push(feature)) byCode.set(feature.code, [feature]);
  const kinds = [...byCode.values()].sort((a, b) => b.length - a.length);
  const lines = kinds.slice(0, MOST_CAUSES).map((features) => `${features[0].reason} (${namesOf(features)}.)`);
  const outcome = `Nothing was loaded: ${skipped.length} of ${total} volumes cannot be used.`;
  const message = [...lines, `${outcome} The error's features lists them, and skipInvalid loads the rest.`].join('\n');
  const [[{ code, details }]] = kinds;
  return Object.assign(new GridError(code, message, details), { features: skipped });
}
