import type { Ground, Reference, SkippedFeature, ZoneInput } from 'beidou-grid-wasm';
import { byId, element, input } from '../dom.js';
import { text } from '../text/index.js';

/** What a file does not say. */
export interface Questions {
  /** The indexes of the features that lack a limit. */
  unbounded: Set<number>;
  /** Whether any has a lone `height`, as in DJI's files. */
  hasHeights: boolean;
  reference: boolean;
  ground: boolean;
}

export interface Answers {
  limits?: (properties: Record<string, unknown>) => Partial<ZoneInput>;
  reference?: Reference;
  ground?: Ground;
}

const MOST_REASONS = 100;

/** Resolves to whether the visitor agreed. */
function show(id: string, stop: AbortSignal): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>(id);
  dialog.returnValue = '';
  dialog.showModal();
  stop.addEventListener('abort', () => dialog.close(''));
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === 'yes')));
}

/** One file's answers must not pass for another's. */
export function forgetAnswers(): void {
  byId('ask').querySelector('form')!.reset();
}

/** Resolves to nothing if the visitor gives up. */
export async function ask(fileName: string, questions: Questions, stop: AbortSignal): Promise<Answers | undefined> {
  const needsLimits = questions.unbounded.size > 0;
  const needsReference = needsLimits || questions.reference;
  const needsGround = () => questions.ground || (needsReference && input('reference').value === 'ground');
  const offer = (id: string, isNeeded: boolean) => Object.assign(byId(id), { hidden: !isNeeded, disabled: !isNeeded });
  const arrange = () => {
    offer('ask-limits', needsLimits);
    offer('ask-numbers', !input('ask-dji').checked);
    offer('ask-reference', needsReference);
    offer('ask-ground', needsGround());
  };

  byId('ask-title').textContent = text().askTitle(fileName);
  byId('ask-limits-legend').textContent = text().askLimits(questions.unbounded.size);
  byId('ask-dji-row').hidden = !questions.hasHeights;
  byId('ask').onchange = arrange;
  arrange();
  if (!(await show('ask', stop))) return undefined;

  const metres = (id: string) => (input(id).value === '' ? undefined : input(id).valueAsNumber);
  const limits = { lower: metres('ask-lower'), upper: metres('ask-upper') };
  const asDji = ({ height }: Record<string, unknown>) => ({ lower: height as number, upper: Infinity });
  const ground = { height: metres('ground-height'), reference: input('ground-reference').value } as Ground;
  return {
    ...(needsLimits && { limits: input('ask-dji').checked ? asDji : () => limits }),
    ...(needsReference && { reference: input('reference').value as Reference }),
    ...(needsGround() && { ground }),
  };
}

/** Says why a file was refused. Resolves to whether the visitor wants its good features all the same. */
export function explain(
  fileName: string,
  cause: string | readonly SkippedFeature[],
  stop: AbortSignal,
): Promise<boolean> {
  const isWhole = typeof cause === 'string';
  const reasons = isWhole
    ? [cause]
    : cause.slice(0, MOST_REASONS).map(({ index, id, reason }) => `${id ?? `#${index}`}: ${reason}`);
  if (!isWhole && cause.length > MOST_REASONS) reasons.push('…');
  byId('refusal-title').textContent = text().refused(fileName);
  byId('refusal-summary').textContent = isWhole ? '' : text().badZones(cause.length);
  byId('reasons').replaceChildren(...reasons.map((reason) => element('li', {}, reason)));
  byId('skip').hidden = isWhole;
  return show('refusal', stop);
}
