import type { Appearance, ViewOptions } from '../api/view.js';

export const VIEW_OPTIONS: readonly (keyof ViewOptions)[] = [
  'style',
  'level',
  'lod',
  'budget',
  'cache',
  'deferWhileMoving',
  'time',
  'slice',
  'unlimitedHeight',
  'exaggeration',
  'lattice',
  'filter',
  'selected',
  'highlight',
  'onError',
];

export const APPEARANCE_OPTIONS: readonly (keyof Appearance)[] = [
  'fill',
  'opacity',
  'edges',
  'edgeColor',
  'edgeFadeDistance',
];

/** Those of a renderer's options that are for its view. */
export function viewOptionsOf(options: ViewOptions): ViewOptions {
  return Object.fromEntries(VIEW_OPTIONS.filter((name) => name in options).map((name) => [name, options[name]]));
}
