// Importing the package on a server touches nothing of a page, and starts nothing.
for (const name of ['window', 'document', 'self', 'navigator', 'location', 'Worker', 'HTMLElement', 'Cesium']) {
  Object.defineProperty(globalThis, name, { get: () => console.log(`touched ${name}`) });
}
process.on('worker', () => console.log('started a worker'));

const entries = await Promise.all(
  ['', '/cesium', '/maplibre', '/viewer'].map((entry) => import(`beidou-grid-wasm${entry}`)),
);
const [{ loadGrid }, { GridPrimitive }, { GridLayer }, { GridViewer }] = entries;
console.log([loadGrid, GridPrimitive, GridLayer, GridViewer].every((thing) => typeof thing === 'function'));
