import { effect, type Signal } from './signal.js';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const input = (id: string) => byId<HTMLInputElement>(id);

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fills a `<dl>`. */
export function setTerms(list: HTMLElement, terms: readonly (readonly [string, string])[]): void {
  list.replaceChildren(...terms.flatMap(([term, value]) => [element('dt', {}, term), element('dd', {}, value)]));
}

export function bindText(id: string, read: () => string): void {
  effect(() => (byId(id).textContent = read()));
}

export function bindShown(id: string, read: () => unknown): void {
  effect(() => (byId(id).hidden = !read()));
}

export function bindNumber(id: string, value: Signal<number>): void {
  effect(() => (input(id).value = String(value())));
  input(id).addEventListener('input', () => value.set(Number(input(id).value)));
}

export function bindChecked(id: string, value: Signal<boolean>): void {
  effect(() => (input(id).checked = value()));
  input(id).addEventListener('change', () => value.set(input(id).checked));
}

export function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}

export function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that lets the visitor choose a file, through a hidden `<input>`. */
export function onFileChosen(button: string, field: string, action: (file: File) => void): void {
  byId(button).onclick = () => input(field).click();
  input(field).onchange = () => {
    const file = input(field).files?.[0];
    if (file) action(file);
    input(field).value = '';
  };
}

/** Shows a dialog, and resolves to the value of the button that closed it. */
export function showDialog(id: string, stop: AbortSignal): Promise<string> {
  const dialog = byId<HTMLDialogElement>(id);
  dialog.returnValue = '';
  dialog.showModal();
  const close = () => dialog.close('');
  stop.addEventListener('abort', close);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      stop.removeEventListener('abort', close);
      resolve(dialog.returnValue);
    };
  });
}

/** A part of a form that is not needed is neither shown nor validated. */
export function offer(fieldset: string, isNeeded: boolean): void {
  Object.assign(byId(fieldset), { hidden: !isNeeded, disabled: !isNeeded });
}
