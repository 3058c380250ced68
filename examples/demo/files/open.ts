// The ways to open a file: the button, and a drop anywhere on the page.
import { bindShown, byId, input, messageOf } from '../dom.js';
import { frameZones } from '../map/camera.js';
import { showNotice } from '../notice.js';
import { loadSample } from '../sample.js';
import type { Source, Workspace } from '../workspace.js';
import { loadFile } from './load.js';

export function setUpFiles(workspace: Workspace): void {
  const { grid, scene } = workspace;
  let loading: AbortController | undefined;
  let last: Promise<void> | undefined;

  /** Each load stops the one before, and waits for it to have put its dialogs away. */
  function open(load: (signal: AbortSignal) => Promise<Source | undefined>): void {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    last = Promise.resolve(last)
      .then(async () => {
        const source = await load(signal);
        if (!source) return;
        workspace.open(source);
        frameZones(scene, workspace.zones(), { instantly: true });
      })
      .catch((error) => showNotice(messageOf(error)));
  }
  const openFile = (file?: File) => file && open((signal) => loadFile(grid, file, signal));

  byId('open').onclick = () => input('file').click();
  input('file').onchange = () => {
    openFile(input('file').files?.[0]);
    input('file').value = '';
  };
  byId('open-sample').onclick = () => {
    byId('open').focus();
    open(() => loadSample(grid));
  };
  byId('stop-loading').onclick = () => loading?.abort();
  bindShown('open-sample', () => workspace.source().fileName !== undefined);

  let depth = 0;
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragenter', (event) => hasFiles(event) && (byId('drop').hidden = ++depth <= 0));
  addEventListener('dragleave', (event) => hasFiles(event) && (byId('drop').hidden = --depth <= 0));
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    depth = 0;
    byId('drop').hidden = true;
    openFile(event.dataTransfer?.files[0]);
  });
}
