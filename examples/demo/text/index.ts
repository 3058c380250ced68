import { LANGUAGE_KEY, preferredLanguage } from '../../language.js';
import { byId } from '../dom.js';
import { linked, oneOf } from '../link.js';
import { effect } from '../signal.js';
import { en } from './en.js';
import { zh } from './zh.js';

export type Text = typeof en;

export const language = linked<'en' | 'zh'>('lang', preferredLanguage(), oneOf('en', 'zh'));

export const text = (): Text => (language() === 'zh' ? zh : en);

/** For the next visit, and for the other example pages. */
function remember(chosen: string): void {
  try {
    localStorage.setItem(LANGUAGE_KEY, chosen);
  } catch {
    // Storage is turned off, and the address still has it.
  }
}

/** An element names its text in `data-text`, or, if it shows only a symbol, its label in `data-label`. */
export function translatePage(): void {
  const phrase = (key?: string) => text()[key as keyof Text] as string;
  effect(() => {
    document.documentElement.lang = text().locale;
    for (const node of document.querySelectorAll<HTMLElement>('[data-text]')) {
      node.textContent = phrase(node.dataset.text);
    }
    for (const node of document.querySelectorAll<HTMLElement>('[data-label]')) {
      node.setAttribute('aria-label', phrase(node.dataset.label));
      if (node instanceof HTMLButtonElement) node.title = phrase(node.dataset.label);
      if (node instanceof HTMLInputElement) node.placeholder = phrase(node.dataset.label);
    }
    remember(language());
    byId('language').lang = language() === 'zh' ? en.locale : zh.locale;
  });
  byId('language').onclick = () => language.set(language() === 'zh' ? 'en' : 'zh');
}
