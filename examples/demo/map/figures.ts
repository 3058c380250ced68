// The figures over and under the map.
import type { Scene } from 'cesium';
import type { Counts } from '../counts.js';
import { bindText, byId, element } from '../dom.js';
import { settings } from '../settings.js';
import { effect, type Signal } from '../signal.js';
import { cellCount, number } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

export function contextOf(scene: Scene): WebGL2RenderingContext {
  return scene.canvas.getContext('webgl2')!;
}

export function showHeadline({ source }: Workspace, counts: Signal<Counts>): void {
  effect(() => {
    const { total } = counts();
    byId('total').textContent = cellCount(total);
    byId('total').classList.toggle('counting', total === undefined);
  });
  bindText('total-caption', () => text().total(settings.level(), counts().zones, counts().total));
  bindText('caution', () => {
    const { name, skipped } = source();
    if (name !== 'file') return text().madeUp[name];
    return skipped ? `${text().notCertified} ${text().skipped(skipped)}` : text().notCertified;
  });
}

export function showFigures({ grid, scene, source }: Workspace): void {
  byId('build').textContent = grid.threading;
  let isBusy = true;
  let shown = '';

  scene.postRender.addEventListener(() => (isBusy = true));
  setInterval(() => {
    const { activeCells, activeCellsByLevel, cachedCells, queuedTiles, drawCalls } = source().primitive.stats;
    byId('map').setAttribute('aria-busy', String(isBusy || queuedTiles > 0 || !scene.globe.tilesLoaded));
    isBusy = false;

    const figures = { drawn: activeCells, cached: cachedCells, queued: queuedTiles, 'draw-calls': drawCalls };
    const latest = JSON.stringify([figures, activeCellsByLevel]);
    if (latest === shown) return;
    shown = latest;
    for (const [id, figure] of Object.entries(figures)) byId(id).textContent = number(figure);
    const levels = Object.entries(activeCellsByLevel).filter(([, cells]) => cells > 0);
    const parts = levels.flatMap(([level, cells]) => [element('small', {}, `L${level}`), number(cells)]);
    byId('by-level').replaceChildren(...(parts.length > 0 ? parts : ['–']));
  }, 250);
}
