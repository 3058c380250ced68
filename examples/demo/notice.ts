import { byId } from './dom.js';
import { wordsFor } from './text/faults.js';

let timer: number | undefined;

/** A line over the map, which goes away by itself. */
export function showNotice(message: string): void {
  const notice = byId('notice');
  notice.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), 3000 + 80 * message.length);
}

export function showFault(error: unknown): void {
  showNotice(wordsFor(error));
}
