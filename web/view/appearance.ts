import type { Appearance } from '../api/view.js';
import { type Rgba, toRgba } from '../color.js';
import { badValue } from '../error.js';

/** An appearance as the shaders take it. */
export interface Look {
  fill: boolean;
  edges: boolean;
  opacity: number;
  edgeColor: Rgba;
  edgeFadeDistance: number;
}

export function lookOf({ fill = true, edges = true, opacity = 0.3, edgeColor, edgeFadeDistance }: Appearance): Look {
  if (typeof opacity !== 'number' || !(opacity >= 0 && opacity <= 1)) {
    throw badValue('opacity', opacity, 'a number from 0 to 1');
  }
  if (edgeFadeDistance != null && (typeof edgeFadeDistance !== 'number' || !(edgeFadeDistance >= 0))) {
    throw badValue('edgeFadeDistance', edgeFadeDistance, '0 m or more');
  }
  return {
    fill: Boolean(fill),
    edges: Boolean(edges),
    opacity: fill ? opacity : 0,
    edgeColor: edgeColor == null ? [-1, 0, 0, 0] : toRgba(edgeColor),
    edgeFadeDistance: edgeFadeDistance == null ? -1 : Math.min(Math.max(edgeFadeDistance, 1e-6), 1e15),
  };
}
