import { CesiumWidget, Color, Credit, CreditDisplay, type PerspectiveFrustum, type Scene } from 'cesium';
import { byId } from '../dom.js';

const GROUND = Color.fromCssColorString('#141c28');
const SKY = Color.fromCssColorString('#0b1018');

/** A quiet globe that draws only when something has changed, and asks no server for anything. */
export function createScene(): Scene {
  // The default credit is the logo of Cesium ion, which is not used.
  CreditDisplay.cesiumCredit = new Credit('<a href="https://cesium.com/platform/cesiumjs/">CesiumJS</a>', true);
  const widget = new CesiumWidget(byId('globe'), {
    baseLayer: false,
    skyBox: false,
    skyAtmosphere: false,
    scene3DOnly: true,
    requestRenderMode: true,
    maximumRenderTimeChange: Infinity,
    // The zones smooth their own lines, and the map has no edges to smooth.
    msaaSamples: 1,
    creditContainer: byId('credits'),
  });
  widget.resolutionScale = Math.min(devicePixelRatio, 2);

  const { scene } = widget;
  scene.backgroundColor = SKY;
  scene.globe.baseColor = GROUND;
  scene.globe.showGroundAtmosphere = false;
  scene.fog.enabled = false;
  // Cesium's own 60° makes tall zones lean.
  (scene.camera.frustum as PerspectiveFrustum).fov = Math.PI / 4;
  return scene;
}
