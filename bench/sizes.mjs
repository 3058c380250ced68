import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { asCount } from './lib/measure.mjs';

const gzipped = (part) => gzipSync(readFileSync(new URL(`../dist/beidou-grid.${part}.js`, import.meta.url))).length;

function row(work, ...parts) {
  const bytes = parts.reduce((sum, part) => sum + gzipped(part), 0);
  return { work, ours: `${asCount(Math.round(bytes / 1000))} KB` };
}

export default function () {
  return [
    row('Gzipped download of a Cesium page with script tags', 'global', 'worker'),
    row('… if it is isolated', 'global', 'pthreads'),
    row('… more for a `GridViewer`', 'viewer-device'),
    row('… more for the geoid, once a height above sea level needs it', 'airspace-egm96'),
  ];
}
