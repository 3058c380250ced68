import { openStage } from '../wasm-tests/browser/support.mjs';
import { rowOf } from './lib/measure.mjs';

export default async function () {
  const { run, close } = await openStage({ isolated: true, build: 'Cesium' });
  const inPage = (...call) =>
    run(async ([name, argument]) => (await import('/bench/lib/hosts-page.js'))[name](argument), call);
  try {
    const flights = (style) => inPage('flights', { repeats: 3, style });
    return [
      rowOf(
        'Main-thread time that shells add to a MapLibre frame, in a flight into zone A',
        'in Cesium',
        await flights('shell'),
        { target: 1 },
      ),
      rowOf('… that boxes add', 'in Cesium', await flights('cells'), { target: 1 }),
      rowOf('A three.js frame of 131,072 cells as a shell', 'an `InstancedMesh`', await inPage('threeFrames', 3), {
        target: 10,
      }),
    ];
  } finally {
    await close();
  }
}
