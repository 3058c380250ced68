import { load } from '../runtime/parts.global.js';
import type * as screen from './screen.js';

let loading: Promise<typeof screen> | undefined;

export function loadScreen(): Promise<typeof screen> {
  loading ??= load('viewer');
  loading.catch(() => (loading = undefined));
  return loading;
}
