import type { Grid } from 'beidou-grid-wasm';
import { byId, input, onSubmit } from '../dom.js';
import { frame, pointsOf } from '../map/camera.js';
import { solidCell } from '../map/cells.js';
import { foldPanels } from '../panels/tabs.js';
import { settings } from '../settings.js';
import type { Signal } from '../signal.js';
import { VisitorError, wordsFor } from '../text/faults.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

/** A hemisphere, a column and a row, and then any more. `N3906E11707` is a position. */
const LIKE_CODE = /^[NS]\d\d[A-Z][\dA-Z]*$/i;

async function codeFor(grid: Grid, query: string): Promise<string> {
  // A Chinese keyboard types full-width letters and digits.
  const plain = query.normalize('NFKC').trim();
  if (LIKE_CODE.test(plain)) return grid.decode(plain).code;
  const positions = await grid.parsePositions(query);
  if (positions.length !== 1) throw new VisitorError(text().onePosition);
  return grid.encode(positions[0], settings.level());
}

export function setUpFinding(workspace: Workspace, selected: Signal<string | undefined>): void {
  const { grid, scene } = workspace;
  async function find(): Promise<void> {
    byId('find-error').textContent = '';
    const code = await codeFor(grid, input('query').value);
    selected.set(code);
    foldPanels(true);
    frame(scene, pointsOf(solidCell(workspace, code)), { backOff: 7 });
  }
  onSubmit('find', () => void find().catch((error) => (byId('find-error').textContent = wordsFor(error))));
}
