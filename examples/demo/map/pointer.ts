// What a click, a tap or Enter does on the map: it adds a point to a sketch, or else picks a cell.
import { type Cartesian2, ScreenSpaceEventHandler, ScreenSpaceEventType } from 'cesium';
import { byId } from '../dom.js';
import { effect, signal, type Signal } from '../signal.js';
import type { Workspace } from '../workspace.js';
import { highlight } from './highlight.js';
import { groundAt, crosshairOf } from './keys.js';
import type { Sketch } from './sketch.js';

export function followPointer(workspace: Workspace, sketch: Sketch, selected: Signal<string | undefined>): void {
  const { scene, source } = workspace;
  const globe = byId('globe');
  const hovered = signal<string | undefined>(undefined);

  const act = (point: Cartesian2) => {
    if (sketch.isActive) return sketch.add(groundAt(scene, point));
    const cell = source().primitive.pick(point);
    selected.set(cell?.code);
    workspace.chosen.set(cell?.zoneId);
  };
  const onClick = ({ position }: ScreenSpaceEventHandler.PositionedEvent) => act(position);
  new ScreenSpaceEventHandler(scene.canvas).setInputAction(onClick, ScreenSpaceEventType.LEFT_CLICK);
  globe.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') act(crosshairOf(scene));
    if (key === 'Escape') selected.set(undefined);
  });

  globe.addEventListener('pointermove', ({ buttons, offsetX, offsetY }) => {
    const isFree = buttons === 0 && !sketch.isActive;
    hovered.set(isFree ? source().primitive.pick({ x: offsetX, y: offsetY })?.code : undefined);
  });
  globe.addEventListener('pointerleave', () => hovered.set(undefined));
  scene.camera.moveStart.addEventListener(() => hovered.set(undefined));

  effect(() => globe.classList.toggle('pointing', hovered() !== undefined));
  highlight(workspace, selected, hovered);
}
