// What a click, a tap or Enter does on the map: it adds a point to a sketch, or else picks a cell.
import type { Cell } from 'beidou-grid-wasm';
import { type Cartesian2, ScreenSpaceEventHandler, ScreenSpaceEventType } from 'cesium';
import { byId } from '../dom.js';
import { effect, signal, type Signal } from '../signal.js';
import type { Workspace } from '../workspace.js';
import { groundAt, middleOf } from './keys.js';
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
    if (key === 'Enter') act(middleOf(scene));
    if (key === 'Escape') selected.set(undefined);
  });

  globe.addEventListener('pointermove', ({ buttons, offsetX, offsetY }) => {
    const isFree = buttons === 0 && !sketch.isActive;
    hovered.set(isFree ? source().primitive.pick({ x: offsetX, y: offsetY })?.code : undefined);
  });
  globe.addEventListener('pointerleave', () => hovered.set(undefined));

  effect(() => globe.classList.toggle('pointing', hovered() !== undefined));
  effect(() => {
    const codes = [selected(), hovered()].filter((code) => code !== undefined);
    source().primitive.setOptions({ highlight: codes.map((code) => solidCell(workspace, code).code) });
  });
}

/** The cell of a 3D code. For a 2D code, the cell that stands there on the ground. */
export function solidCell({ grid, source }: Workspace, code: string) {
  const { west, south, east, north, level, top } = grid.decode(code);
  const middle = [(west + east) / 2, (south + north) / 2, source().groundHeight] as const;
  return grid.decode(top === undefined ? grid.encode(middle, level) : code) as Required<Cell>;
}
