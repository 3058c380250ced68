// What lies under the zones.
import {
  buildModuleUrl,
  Credit,
  CustomHeightmapTerrainProvider,
  EllipsoidTerrainProvider,
  ImageryLayer,
  Math as CesiumMath,
  OpenStreetMapImageryProvider,
  type Scene,
  TileMapServiceImageryProvider,
} from 'cesium';
import { showNotice } from '../notice.js';
import { settings } from '../settings.js';
import { effect } from '../signal.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';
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

function flatTerrain(height: number) {
  if (height === 0) return new EllipsoidTerrainProvider();
  const side = 32;
  const callback = () => new Float32Array(side * side).fill(height);
  return new CustomHeightmapTerrainProvider({ width: side, height: side, callback });
}

export function showBase({ grid, scene, source }: Workspace): void {
  addContinents(scene);
  scene.imageryLayers.addImageryProvider(new LatticeImagery(grid));
  effect(() => (scene.terrainProvider = flatTerrain(source().groundHeight)));
  effect((stale) => {
    scene.requestRender();
    if (!settings.streets()) return;
    const layer = streetLayer();
    scene.imageryLayers.add(layer);
    stale.onabort = () => scene.imageryLayers.remove(layer);
  });
}
