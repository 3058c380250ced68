// What the address keeps, after its #, so that a link opens the same view.
import { effect, signal, type Signal } from './signal.js';

const fields = new URLSearchParams(location.hash.slice(1));
let timer: number | undefined;

export function currentLink(): string {
  return new URL(`#${fields.toString().replaceAll('%2C', ',').replaceAll('%3A', ':')}`, location.href).href.replace(
    /#$/,
    '',
  );
}

export function saveLink(): void {
  clearTimeout(timer);
  history.replaceState(null, '', currentLink());
}

/** A value that the address keeps unless it is `initial`. `parse` returns undefined for what it cannot use. */
export function linked<T>(
  name: string,
  initial: T,
  parse: (given: string) => T | undefined,
  write: (value: T) => string = String,
): Signal<T> {
  const read = (from: URLSearchParams) => (from.has(name) ? parse(from.get(name)!) : undefined) ?? initial;
  const value = signal(read(fields));
  addEventListener('hashchange', ({ newURL }) => value.set(read(new URLSearchParams(new URL(newURL).hash.slice(1)))));
  effect(() => {
    if (value() === initial) fields.delete(name);
    else fields.set(name, write(value()));
    // Browsers limit how often the history may change.
    clearTimeout(timer);
    timer = window.setTimeout(saveLink, 300);
  });
  return value;
}

export function oneOf<const T>(...choices: T[]): (given: string) => T | undefined {
  return (given) => choices.find((choice) => String(choice) === given);
}

export function between(least: number, most: number): (given: string) => number | undefined {
  return (given) => (given !== '' && Number(given) >= least && Number(given) <= most ? Number(given) : undefined);
}
