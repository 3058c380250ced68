// parts.ts for the global script. Each part is a script beside it, fetched in the same way as it was.

import { missingFile } from './faults.js';
import type { parts as Parts } from './parts.js';

const ours = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

export async function load<T>(name: string): Promise<T> {
  if (!ours?.src) throw new Error('beidou-grid.global.js needs a <script src>. Elsewhere, import index.js.');
  return new Promise<T>((resolve, reject) => {
    const script: HTMLScriptElement & { exported?: T } = document.createElement('script');
    script.src = new URL(`beidou-grid.${name}.js`, ours.src).href;
    script.crossOrigin = ours.crossOrigin;
    script.nonce = ours.nonce;
    script.onload = script.onerror = () => {
      script.remove();
      if (script.exported) resolve(script.exported);
      else reject(new Error(script.src));
    };
    document.head.append(script);
  }).catch(missingFile);
}

export const parts: typeof Parts = {
  pthreads: () => load('pthreads'),
  worker: () => load('worker'),
  geoid: () => load('geoid'),
};
