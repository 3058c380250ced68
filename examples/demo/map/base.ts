// What lies under the zones.
import {
  buildModuleUrl,
  Credit,
  CustomHeightmapTerrainProvider,
  EllipsoidTerrainProvider,
  ImageryLayer,
  Math as CesiumMath,
  OpenStreetMapImageryProvider,
  GeographicTilingScheme,
  type Scene,
  TileMapServiceImageryProvider,
} from 'cesium';
import { showNotice } from '../notice.js';
import { settings } from '../settings.js';
import { effect } from '../signal.js';
import { text } from '../text/index.js';
import type { Source, Workspace } from '../workspace.js';
import { LatticeImagery } from './lattice.js';

/** The picture of the continents that comes with Cesium is a blur from close by, so it fades out on the way down. */
function addContinents(scene: Scene): void {
  const provider = TileMapServiceImageryProvider.fromUrl(buildModuleUrl('Assets/Textures/NaturalEarthII'));
  const layer = ImageryLayer.fromProviderAsync(provider, { saturation: 0.35, brightness: 0.5, contrast: 1.25 });
  scene.imageryLayers.add(layer);
  scene.preUpdate.addEventListener(() => {
    layer.alpha = 0.6 * CesiumMath.clamp(Math.log10(scene.camera.positionCartographic.height / 1e5), 0, 1);
    layer.show = layer.alpha > 0;
  });
}

function streetLayer(): ImageryLayer {
  const provider = new OpenStreetMapImageryProvider({
    url: 'https://tile.openstreetmap.org/',
    maximumLevel: 19,
    credit: new Credit('© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors', true),
  });
  provider.errorEvent.addEventListener(() => showNotice(text().noStreets));
  // Dimmed, so that the zones stand out as they do on the plain ground.
  return new ImageryLayer(provider, { saturation: 0.3, brightness: 0.42, contrast: 1.15 });
}

function terrainProviderOf(terrain: Source['terrain']) {
  if (terrain === 0) return new EllipsoidTerrainProvider();
  const side = 33;
  const tilingScheme = new GeographicTilingScheme();
  const callback = (x: number, y: number, level: number) => {
    const { west, north, width } = tilingScheme.tileXYToNativeRectangle(x, y, level);
    const step = width / (side - 1);
    return new Float32Array(side * side).map((_, i) =>
      typeof terrain === 'number' ? terrain : terrain(west + (i % side) * step, north - Math.floor(i / side) * step),
    );
  };
  return new CustomHeightmapTerrainProvider({ width: side, height: side, tilingScheme, callback });
}

export function showBase({ grid, scene, source }: Workspace): void {
  addContinents(scene);
  scene.imageryLayers.addImageryProvider(new LatticeImagery(grid));
  effect(() => {
    scene.terrainProvider = terrainProviderOf(source().terrain);
    scene.globe.depthTestAgainstTerrain = typeof source().terrain === 'function';
  });
  effect((stale) => {
    scene.requestRender();
    if (!settings.streets()) return;
    const layer = streetLayer();
    scene.imageryLayers.add(layer);
    stale.onabort = () => scene.imageryLayers.remove(layer);
  });
}
