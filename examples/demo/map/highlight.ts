import { BoundingSphere, Cartesian3, DistanceDisplayCondition, Color, PointPrimitiveCollection } from 'cesium';
import { effect } from '../signal.js';
import type { Workspace } from '../workspace.js';
import { middleOf, sizeOf, solidCell } from './cells.js';

type Code = () => string | undefined;

const SMALLEST_PIXELS = 6;

/** Marks the selected cell, and the one under the mouse. From afar, either may be smaller than a pixel. */
export function highlight(workspace: Workspace, selected: Code, hovered: Code): void {
  const { grid, scene, source } = workspace;

  /** The cell, or the first of its ancestors that is large enough to see. */
  const visible = (code: string): string => {
    const cell = grid.decode(code);
    const middle = new BoundingSphere(Cartesian3.fromDegrees(...middleOf(cell)));
    const pixel = scene.camera.getPixelSize(middle, scene.drawingBufferWidth, scene.drawingBufferHeight);
    return cell.level === 1 || sizeOf(cell)[1] > SMALLEST_PIXELS * pixel ? code : visible(grid.parent(code));
  };
  effect(() => {
    const codes = [selected() && solidCell(workspace, selected()!).code, hovered() && visible(hovered()!)];
    source().primitive.setOptions({ highlight: codes.filter((code) => code !== undefined) });
  });

  // The selection stays exact, so from afar it gets a ring.
  const rings = new PointPrimitiveCollection();
  scene.primitives.add(rings);
  effect(() => {
    rings.removeAll();
    if (selected() === undefined) return;
    const cell = solidCell(workspace, selected()!);
    rings.add({
      position: Cartesian3.fromDegrees(...middleOf(cell)),
      pixelSize: 14,
      color: Color.WHITE.withAlpha(0.15),
      outlineColor: Color.WHITE,
      outlineWidth: 2,
      distanceDisplayCondition: new DistanceDisplayCondition(100 * sizeOf(cell)[1]),
    });
  });
}
