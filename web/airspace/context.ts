import type { EngineOwner } from '../runtime/engine.js';
import type { NativeAirspace } from '../runtime/native.js';
import type { Heights } from './heights.js';
import type { Store } from './store.js';

/** An airspace, as its queries and views know it. `engine` and `native` throw once it has been destroyed. */
export type AirspaceContext = EngineOwner & {
  readonly native: NativeAirspace;
  readonly store: Store;
  readonly heights: Heights;
};
