import type { Cell } from 'beidou-grid-wasm';
import { byId, setTerms } from '../dom.js';
import { linked } from '../link.js';
import { settings } from '../settings.js';
import { effect, type Signal } from '../signal.js';
import { length, nameOf, number } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
import { middleOf, sizeOf } from './cells.js';

const MOST_NAMES = 12;

/** Shows the selected cell's code and bounds. Returns the selection, which is a code. */
export function showCellCard(workspace: Workspace): Signal<string | undefined> {
  const { grid } = workspace;
  const selected = linked<string | undefined>('cell', undefined, (given) => {
    try {
      return grid.decode(given).code;
    } catch {
      return undefined;
    }
  });

  effect(() => {
    const code = selected();
    byId('cell').hidden = code === undefined;
    if (code === undefined) return;
    byId('code').textContent = code;
    setTerms(byId('cell-facts'), factsOf(workspace, grid.decode(code)));
  });
  byId('close-cell').onclick = () => {
    selected.set(undefined);
    byId('globe').focus();
  };
  return selected;
}

function factsOf(workspace: Workspace, cell: Cell): [string, string][] {
  const { level, west, south, east, north, bottom, top } = cell;
  const degrees = (from: number, to: number) =>
    [from, to].map((angle) => `${angle.toFixed(level > 8 ? 8 : 6)}°`).join(' – ');
  const facts: [string, string][] = [
    [text().zones, zonesOf(workspace, cell).join(', ') || text().noZone],
    [text().level, `${level} (${sizeOf(cell).map(length).join(' × ')})`],
    [text().longitude, degrees(west, east)],
    [text().latitude, degrees(south, north)],
  ];
  if (top === undefined) return facts;
  return [...facts, [text().height, text().above.ellipsoid(`${number(bottom!, 2)} – ${number(top, 2)} m`)]];
}

function zonesOf(workspace: Workspace, cell: Cell): string[] {
  const { source, zones } = workspace;
  // The answer changes with the zones.
  zones();
  const { airspace } = source();
  const ids = airspace.zonesAt(middleOf(cell), { ...workspace.realZones, level: cell.level, time: settings.time() });
  return [
    ...new Set(ids.slice(0, MOST_NAMES).map((id) => nameOf(airspace.get(id)!))),
    ...(ids.length > MOST_NAMES ? ['…'] : []),
  ];
}
