import { offer } from './tasks.js';

offer({ core: BeidouGrid, cesium: BeidouGrid, viewer: () => BeidouGrid });
