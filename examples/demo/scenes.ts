// The three scenes: the six zones, the city, and the visitor's own file.
import type { Grid } from 'beidou-grid-wasm';
import { loadCity } from './city/load.js';
import { byId } from './dom.js';
import { takeDatum } from './files/dialogs.js';
import { loadFile, loadKeptFile } from './files/load.js';
import { whileLoading } from './files/progress.js';
import { saveLink } from './link.js';
import { frameScene, linkedCamera } from './map/camera.js';
import { showFault, showNotice } from './notice.js';
import { loadSample } from './sample.js';
import { hiddenZones, NO_ZONES, type SceneName, settings } from './settings.js';
import { effect, signal } from './signal.js';
import { keepFile, keptFile, written } from './storage.js';
import { text } from './text/index.js';
import type { Source, Workspace } from './workspace.js';

function loadScene(grid: Grid, name: SceneName, signal?: AbortSignal): Promise<Source | undefined> {
  const load = { sample: loadSample, city: loadCity, file: loadKeptFile }[name];
  return whileLoading((onProgress) => load(grid, { signal, onProgress }));
}

/** That which the address names. A link to someone else's file leads to the sample, and not to an empty map. */
export async function loadFirstScene(grid: Grid): Promise<Source> {
  const source = await loadScene(grid, settings.scene()).catch(showFault);
  if (source) return source;
  if (settings.scene() === 'file') showNotice(text().noKeptFile);
  settings.scene.set('sample');
  forgetView();
  return loadSample(grid, {});
}

function forgetView(): void {
  linkedCamera.set('');
  hiddenZones.set(NO_ZONES);
  settings.time.set(undefined);
  settings.slice.set(undefined);
  settings.free.set(false);
}

/** Returns the function that opens a file. */
export function setUpScenes(workspace: Workspace): (file: File) => void {
  const { grid, source } = workspace;
  const radios = [...byId('scenes').querySelectorAll('input')];
  const hasFile = signal(false);
  let loading: AbortController | undefined;
  let last: Promise<unknown> = keptFile().then((kept) => hasFile.set(Boolean(kept)));

  /** Each load stops the one before, and waits for it to have put its dialogs away. */
  function open(load: (signal: AbortSignal) => Promise<Source | undefined>, { keepsView = false } = {}): void {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    last = last
      .then(async () => {
        const next = await load(signal);
        await written();
        if (!next) return;
        if (!keepsView) forgetView();
        workspace.open(next);
        hasFile.set(hasFile() || next.name === 'file');
        if (!linkedCamera()) frameScene(workspace, { instantly: true });
      })
      .catch((error) => signal.aborted || showFault(error))
      .then(() => {
        if (loading?.signal !== signal) return;
        settings.scene.set(source().name);
        for (const radio of radios) radio.checked = radio.value === source().name;
        saveLink();
      });
  }

  for (const radio of radios) {
    radio.checked = radio.value === source().name;
    radio.onchange = () => open((signal) => loadScene(grid, radio.value as SceneName, signal));
  }
  // Another link has been pasted into the address bar.
  addEventListener('hashchange', () => {
    if (settings.scene() !== source().name)
      open((stop) => loadScene(grid, settings.scene(), stop), { keepsView: true });
  });
  byId('stop-loading').onclick = () => loading?.abort();
  effect(() => (byId('file-scene').hidden = !hasFile()));
  effect(() => (document.body.dataset.scene = source().name));

  return (file) =>
    open(async (signal) => {
      const next = await loadFile(grid, file, signal, takeDatum());
      if (next) keepFile(next);
      return next;
    });
}
