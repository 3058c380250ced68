import { loadGrid } from 'beidou-grid-wasm';
import { countCells } from './counts.js';
import { byId } from './dom.js';
import { setUpFiles } from './files/open.js';
import { currentLink } from './link.js';
import { showBase } from './map/base.js';
import { frameZones, linkCamera } from './map/camera.js';
import { showCellCard } from './map/cell-card.js';
import { showFigures, showHeadline } from './map/figures.js';
import { steerByKeys } from './map/keys.js';
import { followPointer } from './map/pointer.js';
import { createScene } from './map/scene.js';
import { Sketch } from './map/sketch.js';
import { showNotice } from './notice.js';
import { setUpMeasuring } from './panels/measure.js';
import { setUpTime } from './panels/time.js';
import { setUpView } from './panels/view.js';
import { showZoneList } from './panels/zone-list.js';
import { loadSample } from './sample.js';
import { effect } from './signal.js';
import { text } from './text/index.js';
import { setUpDownloads } from './tools/download.js';
import { setUpZoneDrawing } from './tools/draw-zone.js';
import { setUpFinding } from './tools/find.js';
import { setUpRoutes } from './tools/route.js';
import { Workspace } from './workspace.js';

export async function start(): Promise<void> {
  const grid = await loadGrid();
  const scene = createScene();
  const workspace = new Workspace(grid, scene, await loadSample(grid));
  const counts = countCells(workspace);
  const sketch = new Sketch(scene);
  const selected = showCellCard(workspace);

  showBase(workspace);
  showHeadline(workspace, counts);
  showFigures(workspace);
  followPointer(workspace, sketch, selected);
  steerByKeys(scene);
  setUpCamera(workspace);

  showZoneList(workspace, counts);
  setUpTime(workspace);
  setUpFiles(workspace);
  setUpView(workspace);
  setUpFinding(workspace, selected);
  setUpZoneDrawing(workspace, sketch);
  setUpRoutes(workspace, sketch);
  setUpDownloads(workspace);
  setUpMeasuring(workspace);

  effect((stale) => {
    workspace.source();
    stale.onabort = () => {
      sketch.cancel();
      selected.set(undefined);
    };
  });
}

function setUpCamera({ scene, zones }: Workspace): void {
  frameZones(scene, zones(), { instantly: true });
  const saveCamera = linkCamera(scene);
  byId('home').onclick = () => frameZones(scene, zones());
  byId('copy-link').onclick = async () => {
    saveCamera();
    try {
      await navigator.clipboard.writeText(currentLink());
      showNotice(text().linkCopied);
    } catch {
      showNotice(text().linkInAddress);
    }
  };
}
