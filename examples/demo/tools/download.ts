import type { Grid, Level } from 'beidou-grid-wasm';
import { bindText, byId, element, input, messageOf, onSubmit } from '../dom.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { nameOf } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

/** About a gigabyte, which the browser must hold until it is saved. */
const MOST_CODES = 40_000_000;
/** Any other zone gets into the menu by being chosen in the list or on the map. */
const MENU_LENGTH = 100;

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

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
    if ((compact ? written : cells) > MOST_CODES) throw new Error(text().tooManyCodes(MOST_CODES));
    parts.push(new Blob([codes.join('\n'), '\n']));
    for (const code of codes) covered += weights.get(code.length)!;
    progress.value = covered / cells;
  }
  save(new Blob(parts, { type: 'text/plain' }), `${id}-level-${level}${compact ? '-compact' : ''}.txt`);
  return written;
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
      if (!stop.signal.aborted) byId('download-error').textContent = messageOf(error);
    }
    running.set(undefined);
  }
  onSubmit('download', () => void (running() ? running()!.abort() : run(new AbortController())));
  menu.onchange = () => chosen.set(menu.value);

  effect(() => {
    const offered = zones().filter(({ id }, index) => index < MENU_LENGTH || id === chosen());
    menu.replaceChildren(...offered.map((zone) => new Option(nameOf(zone), zone.id, false, zone.id === chosen())));
  });
  effect((stale) => {
    workspace.source();
    stale.onabort = () => running()?.abort();
  });
  effect(() => (byId('download-progress').hidden = !running()));
  bindText('download-button', () => (running() ? text().cancel : text().download(settings.level())));
  bindText('download-result', () => (written() === undefined ? '' : text().written(written()!)));
}
