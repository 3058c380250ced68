import { openStage } from '../../wasm-tests/browser/support.mjs';

/** Calls a function of a module in this folder, in a new browser, on an isolated page. */
export async function inPage(module, name, argument) {
  const flags = ['--enable-precise-memory-info', '--js-flags=--expose-gc'];
  const { run, close } = await openStage({ isolated: true, flags, build: 'Cesium' });
  try {
    return await run(
      async ([module, name, argument]) => (await import(`/bench/lib/${module}.js`))[name](argument),
      [module, name, argument],
    );
  } finally {
    await close();
  }
}
