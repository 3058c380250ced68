// The route as a file for the visitor's aircraft, by `writeRoute`.
import type { RouteFormat } from 'beidou-grid-wasm';
import { bindShown, byId, input, onSubmit, save } from '../dom.js';
import { effect } from '../signal.js';
import { wordsFor } from '../text/faults.js';
import type { Workspace } from '../workspace.js';
import type { CurrentRoute } from './current.js';

const EXTENSIONS = { wpml: 'kmz', qgc: 'plan', kml: 'kml', geojson: 'geojson' } satisfies {
  [Format in RouteFormat]?: string;
};

export function setUpSaving({ source }: Workspace, { outcome }: CurrentRoute): void {
  const say = (words: string) => (byId('save-error').textContent = words);
  onSubmit('save-route', () => {
    const format = input('route-format').value as keyof typeof EXTENSIONS;
    say('');
    source()
      .airspace.writeRoute(outcome()!.route, format)
      .then(
        (file) => save(file, `route.${EXTENSIONS[format]}`),
        (error) => say(wordsFor(error)),
      );
  });
  // A route with a conflict is not one to fly.
  bindShown('save-route', () => outcome()?.conflicts.length === 0);
  effect(() => outcome() ?? say(''));
}
