// Emscripten would start its pthreads from a script's URL. This shadows the global with web/runtime/threads.ts's own.
/* global Module */
// eslint-disable-next-line no-unused-vars
var Worker = Module['Worker'];
