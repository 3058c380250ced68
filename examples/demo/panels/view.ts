import { bindChecked, bindNumber, bindText, byId, input } from '../dom.js';
import { COARSE_LEVEL, frameScene } from '../map/camera.js';
import { sizeOf } from '../map/cells.js';
import { BUDGETS, settings } from '../settings.js';
import { effect } from '../signal.js';
import { length, number } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

/** Metres above the lowest zone. A slider that reached an unlimited zone's ceiling would be too coarse to use. */
const SLICE_RANGE = 3000;

export function setUpView(workspace: Workspace): void {
  const { grid } = workspace;
  for (const radio of byId('style').querySelectorAll('input')) {
    radio.onchange = () => settings.style.set(radio.value as 'shell' | 'cells');
    effect(() => (radio.checked = radio.value === settings.style()));
  }
  bindText('style-hint', () => text().styleHint[settings.style()]);

  bindNumber('level', settings.level);
  // From inside a cell there is only its colour to see, so the camera steps back for coarse levels, and returns.
  let framed = settings.level();
  input('level').addEventListener('change', () => {
    if (Math.min(framed, settings.level()) <= COARSE_LEVEL) frameScene(workspace);
    framed = settings.level();
  });
  bindText('level-shown', () => {
    const [, northward] = sizeOf(grid.decode(grid.encode([0, 0], settings.level())));
    return `${settings.level()} (${length(northward)})`;
  });

  const budget = Object.assign(input('budget'), { max: String(BUDGETS.length - 1) });
  budget.oninput = () => settings.budget.set(BUDGETS[budget.valueAsNumber]);
  effect(() => {
    budget.valueAsNumber = BUDGETS.indexOf(settings.budget());
    budget.setAttribute('aria-valuetext', (byId('budget-shown').textContent = number(settings.budget())));
  });

  bindNumber('opacity', settings.opacity);
  bindText('opacity-shown', () => `${number(100 * settings.opacity())}%`);
  bindChecked('edges', settings.edges);
  bindChecked('streets', settings.streets);
  setUpSlice(workspace);
}

function setUpSlice({ source, zones }: Workspace): void {
  const [sliced, slider] = [input('sliced'), input('slice')];
  const groundHeight = () => {
    const { terrain } = source();
    return typeof terrain === 'number' ? terrain : 0;
  };
  sliced.onchange = () => settings.slice.set(sliced.checked ? Math.round(groundHeight()) + 110 : undefined);
  slider.oninput = () => settings.slice.set(slider.valueAsNumber);
  effect(() => {
    const height = settings.slice();
    sliced.checked = height !== undefined;
    byId('slicer').hidden = height === undefined;
    if (height === undefined) return;
    const bottom = zones().reduce((least, { bounds }) => Math.min(least, bounds.bottom), groundHeight());
    const top = zones().reduce((most, { bounds }) => Math.max(most, bounds.top), bottom);
    Object.assign(slider, {
      min: Math.floor(bottom),
      max: Math.ceil(Math.min(top, bottom + SLICE_RANGE)),
      value: height,
    });
    byId('slice-shown').textContent = `${number(height)} m`;
  });
}
