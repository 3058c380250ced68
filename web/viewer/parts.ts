// All of a viewer that needs the renderer's module. The global script has parts.global.ts in place of this.

import * as screen from './screen.js';

export const loadScreen = (): Promise<typeof screen> => Promise.resolve(screen);
