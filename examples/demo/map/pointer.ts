// What a click, a tap or Enter does on the map: it adds a point to a sketch, or else picks a drone or a cell.
import { Cartesian2 } from 'cesium';
import { byId } from '../dom.js';
import { effect, signal, type Signal } from '../signal.js';
import type { Workspace } from '../workspace.js';
import { highlight } from './highlight.js';
import { groundAt, crosshairOf } from './keys.js';
import type { Sketch } from './sketch.js';

/** A press that moves further is a drag. */
const CLICK_PIXELS = 6;

/** Selects the drone at a point, or none, and says whether there is one. */
export type DronePicker = (point?: Cartesian2) => boolean;

/** The cards go to the top of the map if they would cover what was picked. */
function keepInSight({ x, y }: Cartesian2): void {
  const overlays = byId('overlays');
  overlays.classList.remove('above');
  const map = byId('map').getBoundingClientRect();
  const isCovered = [byId('cell'), byId('drone')].some((card) => {
    const { top, right } = card.getBoundingClientRect();
    return !card.hidden && map.left + x < right + 24 && map.top + y > top - 24;
  });
  overlays.classList.toggle('above', isCovered && y > map.height / 2);
}

export function followPointer(
  workspace: Workspace,
  sketch: Sketch,
  selected: Signal<string | undefined>,
  pickDrone: DronePicker,
): void {
  const { scene, source } = workspace;
  const globe = byId('globe');
  const hovered = signal<string | undefined>(undefined);

  /** Permitted airspace lies over all else, so what is in it counts first. */
  const cellAt = (point: { x: number; y: number }) => {
    const { primitive, airspace } = source();
    const isKeepOut = (cell?: { zoneId?: string }) => airspace.get(cell?.zoneId ?? '')?.role !== 'keep-in';
    const first = primitive.pick(point);
    return isKeepOut(first) ? first : (primitive.pickAll(point).find(isKeepOut) ?? first);
  };
  const act = (point: Cartesian2) => {
    if (sketch.isActive) return sketch.add(groundAt(scene, point));
    const cell = pickDrone(point) ? undefined : cellAt(point);
    selected.set(cell?.code);
    workspace.chosen.set(cell?.zoneId);
    keepInSight(point);
  };

  // Cesium's own click comes before the browser's, which would then land on the card that it had opened.
  let pressed = new Cartesian2();
  globe.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    pressed = new Cartesian2(offsetX, offsetY);
    globe.focus({ preventScroll: true });
  });
  globe.addEventListener('click', ({ offsetX, offsetY }) => {
    if (Cartesian2.distance(pressed, new Cartesian2(offsetX, offsetY)) <= CLICK_PIXELS) act(pressed);
  });
  globe.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') act(crosshairOf(scene));
    if (key !== 'Escape') return;
    selected.set(undefined);
    workspace.chosen.set(undefined);
    pickDrone();
  });

  globe.addEventListener('pointermove', ({ buttons, offsetX, offsetY }) => {
    hovered.set(buttons === 0 && !sketch.isActive ? cellAt({ x: offsetX, y: offsetY })?.code : undefined);
  });
  globe.addEventListener('pointerleave', () => hovered.set(undefined));
  scene.camera.moveStart.addEventListener(() => {
    hovered.set(undefined);
    byId('overlays').classList.remove('above');
  });

  effect(() => globe.classList.toggle('pointing', hovered() !== undefined));
  highlight(workspace, selected, hovered);
}
