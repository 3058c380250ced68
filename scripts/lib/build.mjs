import { installPackages } from './packages.mjs';
import { writeSharedDefinitions } from './shared-definitions.mjs';
import { runPackage } from './shell.mjs';
import { compile } from './toolchain.mjs';

/** Installs what is missing, and makes dist/. */
export async function buildPackage() {
  installPackages();
  compile('pthreads', ['module']);
  compile('worker', ['module', 'renderer']);
  writeSharedDefinitions();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
  runPackage('tsc', ['--project', 'tsconfig.types.json']);
}
