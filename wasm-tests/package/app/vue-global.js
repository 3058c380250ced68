import { mount } from './vue.js';

mount({});
