import type { Position } from 'beidou-grid-wasm';
import { byId, input, messageOf, onSubmit } from '../dom.js';
import { frame, pointsOf } from '../map/camera.js';
import { solidCell } from '../map/cells.js';
import { foldPanels } from '../panels/tabs.js';
import { settings } from '../settings.js';
import type { Signal } from '../signal.js';
import type { Workspace } from '../workspace.js';

/** Two or three numbers. Anything else may be a code. */
function positionIn(query: string): Position | undefined {
  const numbers = query
    .split(/[\s,;°]+/)
    .filter(Boolean)
    .map(Number);
  const [lon, lat, height] = numbers;
  if (numbers.length < 2 || numbers.length > 3 || numbers.some(Number.isNaN)) return undefined;
  return numbers.length === 2 ? [lon, lat] : [lon, lat, height];
}

export function setUpFinding(workspace: Workspace, selected: Signal<string | undefined>): void {
  const { grid, scene } = workspace;
  onSubmit('find', () => {
    byId('find-error').textContent = '';
    // A Chinese keyboard types full-width commas and digits.
    const query = input('query').value.normalize('NFKC');
    try {
      const position = positionIn(query);
      const code = position ? grid.encode(position, settings.level()) : grid.decode(query).code;
      selected.set(code);
      foldPanels(true);
      frame(scene, pointsOf(solidCell(workspace, code)), { backOff: 7 });
    } catch (error) {
      byId('find-error').textContent = messageOf(error);
    }
  });
}
