import { byId } from './dom.js';

let timer: number | undefined;

/** A line over the map, which goes away by itself. */
export function showNotice(message: string): void {
  const notice = byId('notice');
  notice.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), 2500 + 50 * message.length);
}
