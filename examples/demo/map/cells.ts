import type { Cell, Position } from 'beidou-grid-wasm';
import type { Workspace } from '../workspace.js';

export function middleOf({ west, south, east, north, bottom, top }: Cell): Position {
  const [lon, lat] = [(west + east) / 2, (south + north) / 2];
  return top === undefined ? [lon, lat] : [lon, lat, (bottom! + top) / 2];
}

/** Metres from west to east, from south to north and, if it has a height, from bottom to top. Good to 1%. */
export function sizeOf({ west, south, east, north, bottom, top }: Cell): number[] {
  const metresPerDegree = 111_200;
  const width = (east - west) * metresPerDegree * Math.cos(((south + north) * Math.PI) / 360);
  return [width, (north - south) * metresPerDegree, ...(top === undefined ? [] : [top - bottom!])];
}

/** The cell of a 3D code. For a 2D code, the cell that stands there on the ground. */
export function solidCell(workspace: Workspace, code: string): Required<Cell> {
  const { grid } = workspace;
  const cell = grid.decode(code);
  const [lon, lat, height = workspace.terrainAt(lon, lat)] = middleOf(cell);
  return grid.decode(grid.encode([lon, lat, height], cell.level)) as Required<Cell>;
}
