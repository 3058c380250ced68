// Puts an example page into the language that its visitor chose in the demo, or else into the browser's.
// An element has its Chinese text in `data-zh`, and its Chinese label in `data-zh-label`.

export const LANGUAGE_KEY = 'beidou-grid-demo.language';

/** @returns {'en' | 'zh'} */
export function preferredLanguage() {
  let chosen;
  try {
    chosen = localStorage.getItem(LANGUAGE_KEY);
  } catch {
    // Storage is turned off.
  }
  return (chosen ?? navigator.language).startsWith('zh') ? 'zh' : 'en';
}

if (preferredLanguage() === 'zh') {
  document.documentElement.lang = 'zh-CN';
  for (const node of document.querySelectorAll('[data-zh]')) node.textContent = node.getAttribute('data-zh');
  for (const node of document.querySelectorAll('[data-zh-label]')) {
    node.setAttribute('aria-label', String(node.getAttribute('data-zh-label')));
  }
}
