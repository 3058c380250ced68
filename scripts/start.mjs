// Installs what is missing, builds everything, and serves the demo.
import { buildPackage } from './lib/build.mjs';
import { stop } from './lib/shell.mjs';

const port = Number(process.env.PORT || 8080);
if (!Number.isInteger(port) || port < 0 || port > 65535) stop(`PORT is ${process.env.PORT}, which is not a port.`);

await buildPackage();
// These need the npm packages, which a fresh clone has only now.
const { buildSite } = await import('./lib/site.mjs');
const { serve } = await import('./lib/serve.mjs');

// With the headers, the demo leaves no service worker behind on a port that other projects use.
const { url } = await serve(await buildSite(), { port, isolated: true });
console.log(`\nThe demo is at ${url}/ (Ctrl+C stops it)`);
