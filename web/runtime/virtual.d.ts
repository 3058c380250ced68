// Modules that scripts/lib/bundle.mjs makes.

declare module 'build:pthreads' {
  const build: import('./native.js').Build<import('./native.js').ThreadedNative>;
  export default build;
}

declare module 'build:worker' {
  const build: import('./native.js').Build<import('./native.js').PlainNative>;
  export default build;
}

declare module 'build:renderer' {
  const build: Omit<import('./native.js').Build<import('./native.js').Native>, 'workerScript' | 'parts'>;
  export default build;
}

declare module '*.glsl' {
  const source: string;
  export default source;
}
