// Makes dist/, the package, and site/, the demo and the examples.
import { buildPackage } from './lib/build.mjs';

await buildPackage();
const { buildSite } = await import('./lib/site.mjs');
await buildSite();
