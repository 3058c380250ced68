import { loadGrid } from 'beidou-grid-wasm';
import { GridViewer } from 'beidou-grid-wasm/viewer';
import { arrow, drone } from './meshes.js';
import { Traffic } from './traffic.js';

const [canvas, minimapCanvas] = document.querySelectorAll('canvas');
const controls = document.querySelector('form').elements;
const output = document.querySelector('output');
addEventListener('error', ({ message }) => (output.value = message));

const grid = await loadGrid();
const airspace = grid.createAirspace();
await airspace.load(await (await fetch('../tianjin-six.geojson')).blob());

// Two cameras on one airspace and one group. Each chooses its own levels, of cells and of meshes.
const drones = grid.createLodGroup({ ...drone, lod1Size: 0.08, lod2Size: 0.02 });
const marker = grid.createLodGroup({ mesh: arrow });
const viewer = new GridViewer(canvas, airspace, { onCameraChange: moveMinimap });
const minimap = new GridViewer(minimapCanvas, airspace, { controls: false, compass: false, opacity: 0.5 });
viewer.add(drones);
minimap.add(drones);
minimap.add(marker);

function moveMinimap({ position: [lon, lat, height], heading }) {
  const span = 12_000 + 3 * Math.abs(height);
  const above = Math.min(span, 1e7);
  minimap.setCamera({ position: [lon, lat, above], orthographicHeight: span });
  marker.setInstances({
    positions: Float64Array.of(lon, lat, above / 2),
    headings: Float32Array.of(heading),
    scales: Float32Array.of(span / 25),
  });
}

let traffic;
let seconds = 0;

function moveDrones() {
  drones.setInstances(traffic.at(seconds));
  if (controls.follow.checked && traffic.headings.length > 0) viewer.setCamera(traffic.chaseCamera());
}

function launchDrones() {
  traffic = new Traffic(airspace.zones, Number(controls.drones.value));
  moveDrones();
}

function fly(now, before = now) {
  if (controls.fly.checked) {
    seconds += (now - before) / 1000;
    moveDrones();
  }
  requestAnimationFrame((next) => fly(next, now));
}

controls.style.onchange = () => viewer.setOptions({ style: controls.style.value });
controls.drones.onchange = launchDrones;
controls.orthographic.onchange = () => {
  controls.follow.checked = false;
  viewer.setProjection(controls.orthographic.checked ? 'orthographic' : 'perspective');
};
controls.follow.onchange = () => {
  controls.orthographic.checked &&= !controls.follow.checked;
  moveDrones();
};
controls.home.onclick = () => {
  controls.follow.checked = false;
  viewer.zoomTo();
};
canvas.onpointermove = canvas.onclick = ({ offsetX: x, offsetY: y, buttons }) => {
  if (buttons) return;
  const cell = viewer.pick({ x, y });
  viewer.setOptions({ highlight: cell?.code });
  output.value = cell ? `${airspace.get(cell.zoneId).name}: ${cell.code}` : '';
};

controls.fly.checked = !matchMedia('(prefers-reduced-motion)').matches;
launchDrones();
requestAnimationFrame(fly);

// For trying things in the console.
Object.assign(globalThis, { grid, airspace, viewer, minimap, drones });
