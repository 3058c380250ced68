import type { WorkOptions } from 'beidou-grid-wasm';
import { byId } from '../dom.js';

/** Shows a bar over the map, and its button to give up, for as long as `load` runs. */
export async function whileLoading<T>(load: (onProgress: WorkOptions['onProgress']) => Promise<T>): Promise<T> {
  const progress = byId<HTMLProgressElement>('load-progress');
  progress.removeAttribute('value');
  byId('loading').hidden = false;
  try {
    return await load((done, total) => (progress.value = done / total));
  } finally {
    byId('loading').hidden = true;
  }
}
