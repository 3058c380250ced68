import * as Cesium from 'cesium';
import { mount } from './vue.js';

mount({ cesium: Cesium });
