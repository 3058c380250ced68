import type { Grid, Level, Zone } from 'beidou-grid-wasm';
import { bindText, byId, input, onSubmit, save } from '../dom.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { VisitorError, wordsFor } from '../text/faults.js';
import { limitsOf, nameOf } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

/** About a gigabyte, which the browser must hold until it is saved. */
const MOST_CODES = 40_000_000;

/** For each length of code, how many cells of `level` its cell holds. The progress of a compact set is measured so. */
function weightsFor(grid: Grid, level: Level): Map<number, number> {
  const weights = new Map<number, number>();
  for (let at = level, weight = 1; at >= 1; at--) {
    const code = grid.encode([1, 1, 1], at);
    if (at < level) weight *= grid.children(code).length;
    weights.set(code.length, weight);
  }
  return weights;
}

/** Saves a text file with a code on each line, and resolves to their number. */
async function download({ grid, source }: Workspace, id: string, signal: AbortSignal): Promise<number> {
  const [{ airspace }, level, compact] = [source(), settings.level(), input('compact').checked];
  const progress = byId<HTMLProgressElement>('download-progress');
  progress.value = 0;
  const cells = await airspace.count(id, level, { signal });
  const weights = weightsFor(grid, level);
  const parts: Blob[] = [];
  let [written, covered] = [0, 0];
  for await (const codes of airspace.codes(id, level, { compact, signal })) {
    written += codes.length;
    if ((compact ? written : cells) > MOST_CODES) throw new VisitorError(text().tooManyCodes(MOST_CODES));
    parts.push(new Blob([codes.join('\n'), '\n']));
    for (const code of codes) covered += weights.get(code.length)!;
    progress.value = covered / cells;
  }
  save(new Blob(parts, { type: 'text/plain' }), `${id}-level-${level}${compact ? '-compact' : ''}.txt`);
  return written;
}

/** A zone that shares its name is told apart by its limits and its id. */
function optionsFor(zones: readonly Zone[]): DocumentFragment {
  const uses = new Map<string, number>();
  for (const zone of zones) uses.set(nameOf(zone), (uses.get(nameOf(zone)) ?? 0) + 1);
  const options = new DocumentFragment();
  for (const zone of zones) {
    const name = nameOf(zone);
    options.append(new Option(uses.get(name) === 1 ? name : `${name} (${limitsOf(zone)}; ${zone.id})`, zone.id));
  }
  return options;
}

export function setUpDownloads(workspace: Workspace): void {
  const { zones, chosen } = workspace;
  const menu = byId<HTMLSelectElement>('download-zone');
  const running = signal<AbortController | undefined>(undefined);
  const written = signal<number | undefined>(undefined);

  async function run(stop: AbortController): Promise<void> {
    running.set(stop);
    written.set(undefined);
    byId('download-error').textContent = '';
    try {
      written.set(await download(workspace, menu.value, stop.signal));
    } catch (error) {
      if (!stop.signal.aborted) byId('download-error').textContent = wordsFor(error);
    }
    running.set(undefined);
  }
  onSubmit('download', () => void (running() ? running()!.abort() : run(new AbortController())));

  // The menu follows the list and the map until the visitor chooses from it. A city's is long, and is made when needed.
  const wanted = signal<string | undefined>(undefined);
  const isOpen = signal(false);
  const tool = menu.closest('details')!;
  tool.ontoggle = () => isOpen.set(tool.open);
  menu.onchange = () => wanted.set(menu.value);
  effect(() => isOpen() && menu.replaceChildren(optionsFor(zones())));
  effect(() => {
    const ids = [wanted(), chosen(), zones()[0]?.id];
    // A new language makes a new menu.
    if (isOpen() && text()) menu.value = ids.find((id) => id && workspace.source().airspace.get(id)) ?? '';
  });
  effect((stale) => {
    workspace.source();
    stale.onabort = () => {
      running()?.abort();
      wanted.set(undefined);
    };
  });
  effect(() => (byId('download-progress').hidden = !running()));
  bindText('download-button', () => (running() ? text().cancel : text().download(settings.level())));
  bindText('download-result', () => (written() === undefined ? '' : text().written(written()!)));
}
