import { type Airspace, type Grid, GridError, type LoadOptions } from 'beidou-grid-wasm';
import { byId, messageOf } from '../dom.js';
import { text } from '../text/index.js';
import type { Source } from '../workspace.js';
import { type Answers, ask, explain, forgetAnswers, type Questions } from './dialogs.js';

/** Loads a file into a new airspace, asking for what it lacks. Resolves to nothing if the visitor gives up. */
export async function loadFile(grid: Grid, file: File, signal: AbortSignal): Promise<Source | undefined> {
  const questions: Questions = { unbounded: new Set(), hasHeights: false, reference: false, ground: false };
  let answers: Answers | undefined = {};
  let skipInvalid = false;
  forgetAnswers();

  while (answers) {
    const { limits, reference, ground } = answers;
    const zone: LoadOptions['zone'] = (properties, index) => {
      questions.hasHeights ||= typeof properties.height === 'number';
      return limits && questions.unbounded.has(index) ? limits(properties) : {};
    };
    const airspace = grid.createAirspace({ ground });
    try {
      const { added, skipped } = await loadWithProgress(airspace, file, { zone, reference, skipInvalid, signal });
      if (added.length === 0) throw new Error(skipped[0]?.reason ?? text().emptyFile);
      const groundHeight = ground ? await groundHeightIn(airspace) : 0;
      signal.throwIfAborted();
      return { airspace, fileName: file.name, ground, groundHeight, skipped: skipped.length };
    } catch (error) {
      airspace.destroy();
      if (signal.aborted) return undefined;
      const features = error instanceof GridError ? error.features : undefined;
      const lacking = (code: string) => features?.filter((feature) => feature.code === code) ?? [];
      // Each question is put once. What is still wrong after that is a fault of the file, or of the answer.
      const unbounded = limits ? [] : lacking('missing-limit');
      const needsReference = !reference && lacking('missing-reference').length > 0;
      const needsGround = !ground && lacking('missing-ground').length > 0;
      if (unbounded.length > 0 || needsReference || needsGround) {
        for (const { index } of unbounded) questions.unbounded.add(index);
        questions.reference ||= needsReference;
        questions.ground ||= needsGround;
        answers = await ask(file.name, questions, signal);
      } else {
        skipInvalid = await explain(file.name, features ?? messageOf(error), signal);
        if (!skipInvalid) return undefined;
      }
    }
  }
  return undefined;
}

async function loadWithProgress(airspace: Airspace, file: File, options: LoadOptions) {
  const progress = byId<HTMLProgressElement>('load-progress');
  progress.removeAttribute('value');
  byId('loading').hidden = false;
  try {
    return await airspace.load(file, {
      ...options,
      onProgress: (done, total) => (progress.value = done / (total || 1)),
    });
  } finally {
    byId('loading').hidden = true;
  }
}

/** Above the ellipsoid. Sea level is not level with that, so this is the lowest at some of the zones. */
async function groundHeightIn(airspace: Airspace): Promise<number> {
  const places = airspace.zones.slice(0, 1000).map(({ bounds }) => [bounds.west, bounds.south, 0] as const);
  return Math.min(...(await airspace.toEllipsoid(places, 'ground')).map(([, , height]) => height!));
}
