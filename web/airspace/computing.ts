// The glue of the module's `computing` part, which is fetched with it.

export { occupancyOf, overlapsOf, volumeOf } from './analysis.js';
export { draftCells } from './cells.js';
export { draftCombined } from './combined.js';
export { conflictsOf } from './conflicts.js';
export { draftCorridor } from './corridor.js';
export { monitor } from './monitor.js';
export { planRoute } from './planning.js';
