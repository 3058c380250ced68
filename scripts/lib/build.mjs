import { installPackages } from './packages.mjs';
import { compile } from './toolchain.mjs';

/** Installs what is missing, and makes dist/. */
export async function buildPackage() {
  installPackages();
  compile('pthreads', ['module']);
  compile('worker', ['module', 'renderer']);
  const { bundle } = await import('./bundle.mjs');
  await bundle();
}
