import { cellsOf } from '../counts.js';
import { bindText, byId, input } from '../dom.js';
import { showFault } from '../notice.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { cellCount, nameOf } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
import { ZoneRow } from './zone-row.js';

/** Rows are made this many at a time, so that a list of any length is quick. */
const PAGE = 50;
const SHORT_LIST = 8;

/** As people type a name: in any case and width, and without its accents. */
const folded = (words: string) => words.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

export function showZoneList(workspace: Workspace): void {
  const { source, zones } = workspace;
  const search = signal({ words: '', most: PAGE });
  const rows = signal<ZoneRow[]>([]);

  bindText('source', () => source().fileName ?? text().sceneTitles[source().name]);
  bindText('count-heading', () => text().cellsAtLevel(settings.level()));
  input('filter').oninput = () => search.set({ words: input('filter').value.trim(), most: PAGE });
  byId('more').onclick = () => {
    const { words, most } = search();
    search.set({ words, most: most + PAGE });
    rows()[most]?.focus();
  };
  effect(() => {
    source();
    search.set({ words: (input('filter').value = ''), most: PAGE });
  });

  effect(() => {
    const { words, most } = search();
    const wanted = folded(words);
    const matches = words ? zones().filter((zone) => folded(`${nameOf(zone)} ${zone.id}`).includes(wanted)) : zones();
    // Buildings are many, and would hide a zone that came after them.
    const found = [false, true].flatMap((are) => matches.filter(({ group }) => (group === 'buildings') === are));
    const made = found.slice(0, most).map((zone) => new ZoneRow(workspace, zone));
    byId('zones').replaceChildren(...made.map(({ item }) => item));
    byId('zones').parentElement!.classList.toggle('long', zones().length > SHORT_LIST);
    byId('filter').hidden = zones().length <= SHORT_LIST && !words;
    byId('no-match').textContent = words && found.length === 0 ? text().noMatch(words) : '';
    byId('more').hidden = found.length <= most;
    byId('more').textContent = text().more(found.length - most);
    rows.set(made);
  });
  effect(() => rows().forEach((row) => row.update()));

  async function count(signal: AbortSignal): Promise<void> {
    const level = settings.level();
    for (const row of rows()) row.count.textContent = cellCount(undefined);
    for (const row of rows()) row.count.textContent = cellCount(await cellsOf(row.airspace, row.id, level, signal));
  }
  effect((stale) => void count(stale).catch((error) => stale.aborted || showFault(error)));
}
