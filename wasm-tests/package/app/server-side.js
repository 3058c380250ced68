// Importing the package on a server touches nothing of a page, and starts nothing.
for (const name of ['window', 'document', 'self', 'navigator', 'location', 'Worker', 'HTMLElement', 'Cesium']) {
  Object.defineProperty(globalThis, name, { get: () => console.log(`touched ${name}`) });
}
process.on('worker', () => console.log('started a worker'));

const entries = [import('beidou-grid-wasm'), import('beidou-grid-wasm/cesium'), import('beidou-grid-wasm/viewer')];
const [{ loadGrid }, { GridPrimitive }, { GridViewer }] = await Promise.all(entries);
console.log([loadGrid, GridPrimitive, GridViewer].map((thing) => typeof thing).join());
