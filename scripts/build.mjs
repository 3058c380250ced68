import { buildPackage } from './lib/build.mjs';

await buildPackage();
