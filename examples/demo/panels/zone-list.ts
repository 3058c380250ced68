import type { Zone } from 'beidou-grid-wasm';
import type { Counts } from '../counts.js';
import { bindText, byId, element, input, messageOf } from '../dom.js';
import { frameZones } from '../map/camera.js';
import { showNotice } from '../notice.js';
import { settings } from '../settings.js';
import { effect, signal, type Signal } from '../signal.js';
import { limitsOf, nameOf, number } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

/** Rows are made this many at a time, so that a list of any length is quick. */
const PAGE = 50;
const SHORT_LIST = 8;
/** That of a zone that has none of its own. */
const DEFAULT_COLOR = '#e5484d';

export function showZoneList(workspace: Workspace, counts: Signal<Counts>): void {
  const { source, zones, chosen } = workspace;
  const search = signal({ words: '', most: PAGE });
  const rows = signal<Row[]>([]);

  bindText('source', () => source().fileName ?? text().sample);
  bindText('count-heading', () => text().cellsAtLevel(settings.level()));
  input('filter').oninput = () => search.set({ words: input('filter').value.trim().toLowerCase(), most: PAGE });
  byId('more').onclick = () => {
    const { words, most } = search();
    search.set({ words, most: most + PAGE });
    rows()[most]?.button.focus();
  };
  effect(() => {
    source();
    search.set({ words: (input('filter').value = ''), most: PAGE });
  });

  effect(() => {
    const { words, most } = search();
    const found = words
      ? zones().filter((zone) => `${nameOf(zone)} ${zone.id}`.toLowerCase().includes(words))
      : zones();
    const made = found.slice(0, most).map((zone) => rowOf(workspace, zone));
    byId('zones').replaceChildren(...made.map(({ item }) => item));
    byId('zones').parentElement!.classList.toggle('long', zones().length > SHORT_LIST);
    byId('filter').hidden = zones().length <= SHORT_LIST && !words;
    byId('more').hidden = found.length <= most;
    byId('more').textContent = text().more(found.length - most);
    rows.set(made);
  });

  effect(() => {
    const { byId: known } = counts();
    for (const { id, button, count } of rows()) {
      const cells = known.get(id);
      count.textContent = cells === undefined ? '…' : cells === Infinity ? text().tooMany : number(cells);
      button.setAttribute('aria-current', String(id === chosen()));
    }
  });
}

type Row = ReturnType<typeof rowOf>;

function rowOf(workspace: Workspace, zone: Zone) {
  const { id } = zone;
  const { airspace } = workspace.source();
  const name = nameOf(zone);

  const shown = element('input', {
    type: 'checkbox',
    checked: airspace.get(id)?.visible,
    ariaLabel: text().show(name),
  });
  shown.style.accentColor = zone.color ?? DEFAULT_COLOR;
  shown.onchange = () => airspace.update(id, { visible: shown.checked }).catch((error) => showNotice(messageOf(error)));

  const count = element('span');
  const details = element('small', {}, [limitsOf(zone), ...(zone.active ? [text().partTime] : [])].join(', '));
  const button = element('button', { className: 'row' }, element('b', { title: name }, name), count, details);
  button.onclick = () => {
    workspace.chosen.set(id);
    frameZones(workspace.scene, [zone], { backOff: 1.2 });
  };

  const item = element('li', {}, shown, button);
  if (zone.properties?.drawn === true) {
    const remove = element('button', { className: 'icon', ariaLabel: text().remove(name) }, '×');
    remove.onclick = () => {
      airspace.remove(id);
      workspace.refresh();
      byId('tab-zones').focus();
    };
    item.append(remove);
  }
  return { id, item, button, count };
}
