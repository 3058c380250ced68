// The picture under each of Cesium's ways of rendering, on the latest version and the oldest.
/* global grid, Stage, rectangle */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { CESIUMS, openStage } from './support.mjs';

const MODES = [
  'default',
  'linear depth',
  'several frustums',
  'no OIT',
  'HDR',
  'MSAA',
  'orthographic',
  'terrain',
  'resized',
];
const FLAT_MODES = ['2D', 'Columbus', 'Mercator 2D', 'Mercator Columbus'];

/** In the page: one L-shaped zone as Cesium's own boxes, as our boxes and as our shell. */
async function drawThreeWays(mode) {
  const stage = new Stage({
    width: 240,
    height: 180,
    orderIndependentTranslucency: mode !== 'no OIT',
    msaaSamples: mode === 'MSAA' ? 4 : 1,
    globe: mode === 'terrain',
    mapProjection: mode.startsWith('Mercator') ? new Cesium.WebMercatorProjection() : undefined,
    sceneMode: mode.endsWith('2D') ? 2 : mode.endsWith('Columbus') ? 1 : 3,
  });
  const { scene } = stage;
  scene.highDynamicRange = mode === 'HDR';
  scene.globe.depthTestAgainstTerrain = mode === 'terrain';
  if (mode === 'linear depth' || mode === 'several frustums') scene.logarithmicDepthBuffer = false;
  if (mode === 'several frustums') Object.assign(scene, { farToNearRatio: 1.15 }).camera.frustum.near = 300;
  stage.lookAt([117.003, 39.003, 0], mode.endsWith('2D') ? 0 : 30, mode.endsWith('2D') ? -90 : -35, 1800);
  if (mode === 'orthographic') scene.camera.switchToOrthographicFrustum();

  const cells = [];
  for (let i = 0; i < 6 * 6 * 5; i++) {
    const [x, y, z] = [i % 6, Math.floor(i / 6) % 6, Math.floor(i / 36) - 2];
    if (x < 3 || y < 3)
      cells.push(grid.decode(grid.encode([117 + (x + 0.5) / 900, 39 + (y + 0.5) / 900, 123 * z + 60], 5)));
  }
  const airspace = grid.createAirspace();
  const coordinates = cells.map((cell) => rectangle(cell.west, cell.south, cell.east, cell.north).coordinates);
  const limits = { lower: cells[0].bottom, upper: cells.at(-1).top, reference: 'ellipsoid' };
  await airspace.add({ geometry: { type: 'MultiPolygon', coordinates }, ...limits, color: '#ff8040' });

  const primitive = stage.add(airspace, { level: 5, edges: false, opacity: 0.5, lod: { distances: { 5: 1e6 } } });
  if (mode === 'resized') {
    await stage.settle(primitive);
    stage.container.style.width = '300px';
  }
  const shell = await stage.settle(primitive);
  const frustums = scene.numberOfFrustums;
  const roof = stage.project([117.0005, 39.0005, mode.endsWith('2D') ? 0 : limits.upper]);
  const picked = primitive.pick(roof)?.code;
  primitive.setOptions({ style: 'cells' });
  const boxes = await stage.settle(primitive);
  primitive.show = false;

  const color = Cesium.ColorGeometryInstanceAttribute.fromColor(Cesium.Color.ORANGE.withAlpha(0.5));
  const own = new Cesium.Primitive({
    asynchronous: false,
    appearance: new Cesium.PerInstanceColorAppearance({ flat: true, closed: true }),
    geometryInstances: cells.map(({ west, south, east, north, bottom, top }) => {
      const at = Cesium.Cartesian3.fromDegrees;
      const [lon, lat, height] = [(west + east) / 2, (south + north) / 2, (bottom + top) / 2];
      const width = Cesium.Cartesian3.distance(at(west, lat, height), at(east, lat, height));
      const depth = Cesium.Cartesian3.distance(at(lon, south, height), at(lon, north, height));
      return new Cesium.GeometryInstance({
        geometry: Cesium.BoxGeometry.fromDimensions({ dimensions: new Cesium.Cartesian3(width, depth, top - bottom) }),
        modelMatrix: Cesium.Transforms.eastNorthUpToFixedFrame(at(lon, lat, height)),
        attributes: { color },
      });
    }),
  });
  scene.primitives.add(own);
  await stage.renderUntil(() => own.ready);
  stage.render();
  const expected = stage.picture();
  stage.destroy();
  airspace.destroy();
  return {
    covered: expected.count(),
    boxes: expected.mismatch(boxes),
    shell: expected.mismatch(shell),
    roof: shell.at(roof),
    picked: picked === grid.encode([117.0005, 39.0005, limits.upper - 1], 5),
    frustums,
  };
}

for (const cesium of CESIUMS) {
  describe(cesium, () => {
    let stage;
    const results = {};
    before(async () => (stage = await openStage({ cesium })));
    after(() => stage.close());

    for (const mode of [...MODES, ...FLAT_MODES]) {
      it(`matches Cesium's own boxes: ${mode}`, async () => {
        const result = (results[mode] = await stage.run(drawThreeWays, mode));
        const report = JSON.stringify(result);
        assert.ok(result.covered > 3000, report);
        assert.ok(result.boxes < 0.01 && result.shell < 0.01, report);
        assert.ok(result.picked, report);
        const [red, green, blue] = result.roof;
        assert.ok(red > 100 && red > 1.2 * green && green > 1.2 * blue, report);
        if (mode === 'several frustums') assert.ok(result.frustums > 3, report);
        // Too much colour would be a second face taken for the nearest, and too little the nearest missed.
        if (mode !== 'HDR') assert.ok(Math.abs(red - results.default.roof[0]) < 15, report);
      });
    }
    it('hides what is under the terrain', () => assert.ok(results.terrain.covered < 0.85 * results.default.covered));
  });
}
