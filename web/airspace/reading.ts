// The glue of the module's `reading` part, which is fetched with it.

export { readVolumes } from '../formats/index.js';
export { Loader } from './loader.js';
