// The large parts, which are fetched only when needed. The global script has parts.global.ts in place of this.

export const parts = {
  pthreads: () => import('build:pthreads'),
  worker: () => import('build:worker'),
  geoid: () => import('../zones/egm96.js'),
};
