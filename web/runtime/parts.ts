// The large parts, which are fetched only when needed.

import { missingFile } from './faults.js';

export const parts = {
  pthreads: () => import('build:pthreads').catch(missingFile),
  worker: () => import('build:worker').catch(missingFile),
};
