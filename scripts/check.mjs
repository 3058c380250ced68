// Runs one check of `npm test`, without building the package first.
import { checks } from './lib/checks.mjs';

await checks[process.argv[2]]();
