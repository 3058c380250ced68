import * as core from 'beidou-grid-wasm';
import * as cesium from 'beidou-grid-wasm/cesium';
import { createApp, h, onMounted, reactive, ref } from 'vue';
import { offer } from './tasks.js';

/** Everything goes through `ref` and `reactive`, our objects and the plain data that we are given alike. */
const hold = (thing) => reactive({ thing: ref(thing) }).thing;

export function mount(options) {
  const setup = () => {
    onMounted(() => offer({ core, cesium, viewer: () => import('beidou-grid-wasm/viewer'), options, hold }));
    return () => h('p', 'Airspace');
  };
  createApp({ setup }).mount(document.body.appendChild(document.createElement('div')));
}
