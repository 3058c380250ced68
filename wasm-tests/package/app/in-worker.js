// An import map does not reach into a Worker, so without a bundler it names the file. A bundler finds the same one.
import * as core from './node_modules/beidou-grid-wasm/dist/index.js';
import { generate } from './tasks.js';

generate(core)
  .then(({ facts }) => facts, String)
  .then((outcome) => postMessage(outcome));
