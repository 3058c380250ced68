// The ways to open a file: the button, and a drop anywhere on the page.
import { byId, onFileChosen } from '../dom.js';

export function setUpFiles(openFile: (file: File) => void): void {
  onFileChosen('open', 'file', openFile);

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
    const file = event.dataTransfer?.files[0];
    if (file) openFile(file);
  });
}
