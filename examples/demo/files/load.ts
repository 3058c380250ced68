import { type Airspace, type Datum, type Grid, GridError, type WorkOptions } from 'beidou-grid-wasm';
import { keepFile, keptFile, withDrawing } from '../storage.js';
import { VisitorError } from '../text/faults.js';
import { text } from '../text/index.js';
import type { Source } from '../workspace.js';
import { ask, explain, forgetAnswers } from './dialogs.js';
import { type Answers, Gaps, STAND_INS } from './gaps.js';
import { whileLoading } from './progress.js';

/** Loads a file into a new airspace, asking for what it lacks. Resolves to nothing if the visitor gives up. */
export async function loadFile(
  grid: Grid,
  file: File,
  signal: AbortSignal,
  datum?: Datum,
): Promise<Source | undefined> {
  const gaps = new Gaps(datum);
  /** Nothing until the visitor has answered about every gap that is known. */
  let answers: Answers | undefined = {};
  let encoding: string | undefined;
  let skipInvalid = false;
  forgetAnswers();

  for (;;) {
    let fault: unknown;
    try {
      const source = await attempt(grid, file, gaps, answers ?? { ...STAND_INS, encoding }, skipInvalid, signal);
      if (answers) return source;
      source.airspace.destroy();
    } catch (error) {
      if (signal.aborted) return undefined;
      fault = error;
    }
    if (gaps.learn(fault)) {
      answers = undefined;
      continue;
    }
    if (answers) {
      const features = fault instanceof GridError ? fault.features : undefined;
      const choice = await explain(file.name, features ?? fault, Object.keys(answers).length > 0, signal);
      skipInvalid = choice === 'skip';
      if (skipInvalid) continue;
      if (choice !== 'back') return undefined;
    }
    answers = await ask(file.name, gaps, signal);
    if (!answers) return undefined;
    encoding = answers.encoding;
  }
}

/** The file that was opened last, from the browser's storage. */
export async function loadKeptFile(grid: Grid, options: WorkOptions): Promise<Source | undefined> {
  const kept = await keptFile();
  if (!kept) return undefined;
  const { facts, content } = kept;
  try {
    const airspace = await withDrawing(grid, facts.ground, (empty) => empty.load(content, options));
    return { ...facts, name: 'file', airspace };
  } catch (error) {
    if (!(error instanceof GridError && error.code === 'missing-ground')) throw error;
  }
  // The file needed no ground, but a zone that has been drawn since does.
  const source = await loadFile(
    grid,
    new File([content], facts.fileName!),
    options.signal ?? new AbortController().signal,
  );
  if (source) keepFile(Object.assign(source, { skipped: facts.skipped }));
  return source;
}

async function attempt(
  grid: Grid,
  file: File,
  gaps: Gaps,
  answers: Answers,
  skipInvalid: boolean,
  signal: AbortSignal,
): Promise<Source> {
  const { ground } = answers;
  let [terrain, skipped] = [0, 0];
  const airspace = await whileLoading((onProgress) =>
    withDrawing(grid, ground, async (empty) => {
      const options = { ...gaps.optionsFor(answers), group: 'file', skipInvalid, signal, onProgress };
      const result = await empty.load(file, options);
      if (result.added.length === 0) throw new VisitorError(text().emptyFile);
      skipped = result.skipped.length;
      if (ground) terrain = await groundHeightIn(empty);
      signal.throwIfAborted();
    }),
  );
  return { name: 'file', airspace, fileName: file.name, ground, terrain, skipped };
}

/** Above the ellipsoid. Sea level is not level with that, so this is the lowest at some of the zones. */
async function groundHeightIn(airspace: Airspace): Promise<number> {
  const places = airspace.zones.slice(0, 1000).map(({ bounds }) => [bounds.west, bounds.south, 0] as const);
  return Math.min(...(await airspace.toEllipsoid(places, 'ground')).map(([, , height]) => height!));
}
