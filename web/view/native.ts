// What src/bindings/view.cpp gives JavaScript.

import type { Cell } from '../api/cells.js';
import type { Stats } from '../api/view.js';
import type { Handle, Native, NativeAirspace } from '../runtime/native.js';

export interface NativeView extends Handle {
  setOptions(options: object, highlights: string): void;
  setMarks(mark: number, handles: number[], isOn: boolean): void;
  catchUp(): void;
  update(camera: number[], now: number): Float64Array;
  rangesOf(tile: number): Uint32Array;
  pick(ray: number[], length: number, most: number): { cell: Cell; zone?: number; paletteIndex: number }[];
  stats(): Stats;
}

export interface ViewNative extends Native {
  createView(airspace: NativeAirspace): NativeView;
}
