import type { Mesh } from 'beidou-grid-wasm';

export const drone: { mesh: Mesh; lod1: Mesh; lod2: Mesh };
export const arrow: Mesh;
