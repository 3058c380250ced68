import { byId } from '../dom.js';
import { linked, oneOf } from '../link.js';
import { effect } from '../signal.js';
import { en } from './en.js';
import { zh } from './zh.js';

export type Text = typeof en;

const language = linked<'en' | 'zh'>('lang', navigator.language.startsWith('zh') ? 'zh' : 'en', oneOf('en', 'zh'));

export const text = (): Text => (language() === 'zh' ? zh : en);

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
    byId('language').lang = language() === 'zh' ? en.locale : zh.locale;
  });
  byId('language').onclick = () => language.set(language() === 'zh' ? 'en' : 'zh');
}
