import type { Datum, Ground, Reference, SkippedFeature } from 'beidou-grid-wasm';
import { byId, element, input, offer, showDialog } from '../dom.js';
import { wordsFor } from '../text/faults.js';
import { text } from '../text/index.js';
import type { Answers, Gaps } from './gaps.js';

const MOST_REASONS = 100;

const form = () => byId('ask').querySelector('form')!;

/** One file's answers must not pass for another's. */
export function forgetAnswers(): void {
  form().reset();
}

/** No file shows that it is shifted, so the visitor says so beforehand, for one file. */
export function takeDatum(): Datum | undefined {
  const { value } = input('datum');
  input('datum').value = '';
  return (value as Datum | '') || undefined;
}

function readAnswers(): Answers {
  const fields = new FormData(form());
  const read = <T extends string>(name: string) => (fields.get(name) as T | null) || undefined;
  const metres = (name: string) => (read(name) === undefined ? undefined : Number(read(name)));
  const ground = { height: metres('ground-height'), reference: read('ground-reference') } as Ground;
  return {
    heightIs: read<'lower' | 'upper'>('height-is'),
    lower: metres('lower'),
    upper: read('no-top') ? Infinity : metres('upper'),
    reference: read<Reference>('reference'),
    unit: read<'m' | 'ft'>('unit'),
    encoding: read('encoding'),
    ground: ground.reference && ground,
  };
}

/** Resolves to nothing if the visitor gives up. Where a wrong guess would show free sky, nothing is filled in. */
export async function ask(fileName: string, gaps: Gaps, stop: AbortSignal): Promise<Answers | undefined> {
  const { options } = gaps;
  const heights = [...gaps.limits.values()].filter(({ height }) => height !== undefined).length;

  const arrange = () => {
    offer('ask-height', heights > 0);
    const isUndecided = heights > 0 && !new FormData(form()).has('height-is');
    const heightIs = isUndecided ? 'lower' : readAnswers().heightIs;
    const [lowers, uppers] = [gaps.lacking('lower', heightIs), gaps.lacking('upper', heightIs)];
    offer('ask-limits', lowers + uppers > 0);
    offer('ask-lower-part', lowers > 0);
    offer('ask-upper-part', uppers > 0);
    byId('ask-limits-legend').textContent = text().askLimits(lowers, uppers);
    input('ask-upper').disabled = input('ask-no-top').checked;
    for (const name of ['reference', 'unit', 'encoding'] as const) offer(`ask-${name}`, options.has(name));
    offer('ask-ground', options.has('ground') || readAnswers().reference === 'ground');

    const { lower, upper } = readAnswers();
    const isReversed = lower !== undefined && upper !== undefined && lower >= upper;
    input('ask-upper').setCustomValidity((byId('ask-error').textContent = isReversed ? text().reversedLimits : ''));
  };

  byId('ask-title').textContent = text().askTitle(fileName);
  byId('ask-height-legend').textContent = text().askHeight(heights);
  byId('ask').oninput = arrange;
  arrange();
  return (await showDialog('ask', stop)) === 'yes' ? readAnswers() : undefined;
}

/** Says why a file was refused: for its bad features, or for one error. Resolves to `'skip'`, `'back'` or `''`. */
export function explain(fileName: string, cause: unknown, canGoBack: boolean, stop: AbortSignal): Promise<string> {
  const features = Array.isArray(cause) ? (cause as SkippedFeature[]) : undefined;
  const reasons = features
    ?.slice(0, MOST_REASONS)
    .map((feature) => text().ofZone(feature.id ?? String(feature.index + 1), wordsFor(feature))) ?? [wordsFor(cause)];
  if (features && features.length > MOST_REASONS) reasons.push('…');
  byId('refusal-title').textContent = text().refused(fileName);
  byId('refusal-summary').textContent = features ? text().badZones(features.length) : '';
  byId('reasons').replaceChildren(...reasons.map((reason) => element('li', {}, reason)));
  byId('skip').hidden = !features;
  byId('back').hidden = !canGoBack;
  return showDialog('refusal', stop);
}
