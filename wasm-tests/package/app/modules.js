import * as core from 'beidou-grid-wasm';
import * as cesium from 'beidou-grid-wasm/cesium';
import { offer } from './tasks.js';

offer({ core, cesium, viewer: () => import('beidou-grid-wasm/viewer') });
