import appearance from '../../shaders/appearance.frag.glsl';
import box from '../../shaders/box.vert.glsl';
import boxFragment from '../../shaders/box.frag.glsl';
import occlusion from '../../shaders/cesium/occlusion.vert.glsl';
import pick from '../../shaders/cesium/pick.frag.glsl';
import fragmentPrelude from '../../shaders/cesium/prelude.frag.glsl';
import vertexPrelude from '../../shaders/cesium/prelude.vert.glsl';
import runs from '../../shaders/cesium/runs.vert.glsl';
import faceFragment from '../../shaders/face.frag.glsl';
import face from '../../shaders/face.vert.glsl';
import geodetic from '../../shaders/geodetic.vert.glsl';
import highlight from '../../shaders/highlight.frag.glsl';
import instance from '../../shaders/instance.vert.glsl';
import nearest from '../../shaders/nearest.frag.glsl';
import type { PARTS } from '../view/cube.js';

export interface Technique {
  part: keyof typeof PARTS;
  vertex: string[];
  fragment: string[];
  define?: 'NEAREST' | 'PICKING';
}

function technique(part: Technique['part'], fragment: string[], define?: Technique['define']): Technique {
  const vertex = [geodetic, vertexPrelude, runs, instance, occlusion, part === 'face' ? face : box];
  return { part, vertex, fragment: [fragmentPrelude, appearance, ...fragment], define };
}

/** Every way in which a tile is drawn. */
export const TECHNIQUES = {
  nearestBoxes: technique('fill', [nearest], 'NEAREST'),
  nearestFaces: technique('face', [nearest], 'NEAREST'),
  boxes: technique('fill', [nearest, boxFragment]),
  faces: technique('face', [nearest, faceFragment]),
  pickBoxes: technique('fill', [pick], 'PICKING'),
  pickFaces: technique('face', [pick], 'PICKING'),
  highlightFill: technique('fill', [highlight]),
  highlightEdges: technique('edges', [highlight]),
};

export type TechniqueName = keyof typeof TECHNIQUES;
