import { loadGrid } from 'beidou-grid-wasm';
import { showGroundPicture } from './city/ground-picture.js';
import { countCells } from './counts.js';
import { byId } from './dom.js';
import { setUpFiles } from './files/open.js';
import { currentLink } from './link.js';
import { showBase } from './map/base.js';
import { frameScene, linkCamera } from './map/camera.js';
import { showCellCard } from './map/cell-card.js';
import { showFigures, showHeadline } from './map/figures.js';
import { steerByKeys } from './map/keys.js';
import { followPointer } from './map/pointer.js';
import { createScene } from './map/scene.js';
import { Sketch } from './map/sketch.js';
import { showNotice } from './notice.js';
import { setUpMeasuring } from './panels/measure.js';
import { chooseTab } from './panels/tabs.js';
import { setUpTime } from './panels/time.js';
import { setUpView } from './panels/view.js';
import { showZoneList } from './panels/zone-list.js';
import { CurrentRoute } from './routes/current.js';
import { setUpRouteDrawing } from './routes/draw.js';
import { setUpFlightPlans } from './routes/flight-plan.js';
import { showOutcome } from './routes/outcome.js';
import { setUpPlanning } from './routes/plan.js';
import { setUpSaving } from './routes/save.js';
import { loadFirstScene, setUpScenes } from './scenes.js';
import { effect } from './signal.js';
import { text } from './text/index.js';
import { setUpDownloads } from './tools/download.js';
import { setUpZoneDrawing } from './tools/draw-zone.js';
import { setUpFinding } from './tools/find.js';
import { showFreeAirspace } from './tools/free-airspace.js';
import { setUpTraffic } from './traffic/index.js';
import { isDrawn, Workspace } from './workspace.js';

export async function start(): Promise<void> {
  const grid = await loadGrid();
  const scene = createScene();
  const workspace = new Workspace(grid, scene, await loadFirstScene(grid));
  const sketch = new Sketch(scene);
  const selected = showCellCard(workspace);
  const route = new CurrentRoute(workspace);

  showBase(workspace);
  showGroundPicture(workspace);
  showHeadline(workspace, countCells(workspace));
  showFigures(workspace);
  followPointer(workspace, sketch, selected, setUpTraffic(workspace));
  steerByKeys(scene);
  setUpCamera(workspace, route);

  setUpFiles(setUpScenes(workspace));
  showZoneList(workspace);
  setUpTime(workspace);
  setUpView(workspace);
  setUpFinding(workspace, selected);
  setUpZoneDrawing(workspace, sketch);
  setUpDownloads(workspace);
  showFreeAirspace(workspace);
  setUpMeasuring(workspace);

  setUpPlanning(workspace, sketch, route);
  setUpRouteDrawing(workspace, sketch, route);
  setUpFlightPlans(workspace, route);
  showOutcome(workspace, route);
  setUpSaving(workspace, route);

  effect((stale) => {
    chooseTab(byId(workspace.source().name === 'city' ? 'tab-fly' : 'tab-zones'));
    stale.onabort = () => {
      sketch.cancel();
      selected.set(undefined);
    };
  });
}

function setUpCamera(workspace: Workspace, route: CurrentRoute): void {
  const { scene, source, zones, isEdited } = workspace;
  frameScene(workspace, { instantly: true });
  const saveCamera = linkCamera(scene);
  byId('home').onclick = () => frameScene(workspace);
  byId('copy-link').onclick = async () => {
    saveCamera();
    const isPartial = source().name === 'file' || isEdited() || zones().some(isDrawn) || route.outcome();
    const caveat = isPartial ? ` ${text().linkLeavesOut}` : '';
    try {
      await navigator.clipboard.writeText(currentLink());
      showNotice(text().linkCopied + caveat);
    } catch {
      showNotice(text().linkInAddress + caveat);
    }
  };
}
