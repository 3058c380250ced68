// npm runs `prepare` for an install from a git URL, which needs dist/, but also for a plain install in a clone, which
// should not wait for a C++ build. Packing builds through `prepack`.
import { realpathSync } from 'node:fs';
import { buildPackage } from './lib/build.mjs';
import { root } from './lib/shell.mjs';

const { npm_config_local_prefix: project, npm_lifecycle_event: event } = process.env;
const isOwnProject = project !== undefined && realpathSync(project) === realpathSync(root);
if (event === 'prepack' || !isOwnProject) await buildPackage();
