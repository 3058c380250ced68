// What every way of use does, with whatever it has imported.

/** 36 × 36 × 16 cells of level 7. */
const ring = [0, 1, 1, 0].map((east, i) => [117 + 0.0025 * east, i < 2 ? 39 : 39.0025]);
const zone = { lower: 0, upper: 120, reference: 'ellipsoid', color: 'red' };
const feature = { type: 'Feature', id: 'block', geometry: { type: 'Polygon', coordinates: [ring] }, properties: zone };
const middle = [117.00126, 39.00126];

/** `hold` is how the application keeps each thing, such as in reactive state. */
export async function generate({ loadGrid }, options, hold = (thing) => thing) {
  const grid = hold(await loadGrid(options));
  const airspace = hold(grid.createAirspace());
  await airspace.load(hold({ type: 'FeatureCollection', features: [feature] }));
  let [cells, codes] = [0, 0];
  for await (const tile of airspace.instances('block', 7)) cells += hold(tile).matrices.length / 16;
  for await (const batch of airspace.codes('block', 7)) codes += batch.length;
  const cell = grid.decode(grid.encode(hold([...middle, 50]), 7));
  const found = airspace.zonesAt(hold([cell.west, cell.south, cell.bottom]));
  return { airspace, facts: { threading: grid.threading, cells, codes, found } };
}

/** Whether about the block's share of the canvas is red: it is seen from 1,000 m above. */
function showsBlock(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  let red = 0;
  for (let i = 0; i < data.length; i += 4) red += Number(data[i] > 40 && data[i] > 1.5 * data[i + 2]);
  const share = (4 * red) / data.length;
  return (share > 0.05 && share < 0.15) || share;
}

function sized(element) {
  Object.assign(element.style, { width: '128px', height: '128px' });
  return element;
}

export async function drawInCesium({ GridPrimitive }, airspace, options, hold = (thing) => thing) {
  const { CesiumWidget, Cartesian3 } = options.cesium ?? Cesium;
  const widget = new CesiumWidget(sized(document.body.appendChild(document.createElement('div'))), {
    baseLayer: false,
    globe: false,
    skyBox: false,
    skyAtmosphere: false,
    requestRenderMode: true,
    contextOptions: { webgl: { preserveDrawingBuffer: true } },
  });
  sized(widget.canvas);
  widget.resize();
  widget.camera.setView({ destination: Cartesian3.fromDegrees(...middle, 1000) });
  const primitive = hold(new GridPrimitive(airspace, hold(options)));
  widget.scene.primitives.add(primitive);
  await primitive.settled();
  const drawn = { shown: showsBlock(widget.canvas), picked: primitive.pick({ x: 64, y: 64 })?.zoneId };
  widget.destroy();
  return drawn;
}

export async function drawInViewer({ GridViewer }, airspace, hold = (thing) => thing) {
  const canvas = sized(document.body.appendChild(document.createElement('canvas')));
  const viewer = hold(new GridViewer(canvas, airspace));
  viewer.setCamera(hold({ position: [...middle, 1000], pitch: -90 }));
  await viewer.settled();
  const drawn = { shown: showsBlock(canvas), picked: viewer.pick({ x: 64, y: 64 })?.zoneId };
  viewer.destroy();
  return drawn;
}

export async function seaLevel(airspace) {
  const [[, , height]] = await airspace.toEllipsoid([[0, 0, 0]], 'msl');
  return Math.round(height);
}

/** Gives the test its steps, so that it can see what each one fetches. */
export function offer({ core, cesium, viewer, options = {}, hold }) {
  let airspace;
  globalThis.steps = {
    async generate() {
      const made = await generate(core, {}, hold);
      airspace = made.airspace;
      return made.facts;
    },
    cesium: () => drawInCesium(cesium, airspace, options, hold),
    geoid: () => seaLevel(airspace),
    viewer: async () => drawInViewer(await viewer(), airspace, hold),
  };
}
