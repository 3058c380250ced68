// Runs in the page, beside stage.js: a small three.js scene with a GridRenderer in its context.
import * as THREE from '/node_modules/three/build/three.module.js';
import { Picture } from './stage.js';
import { addCanvas } from './viewer-stage.js';

export { THREE };
export const ORIGIN = [117, 39, 0];

export class ThreeStage {
  /** The camera is 1,000 m above the origin, with north at the top. */
  constructor(airspace, settings = {}, options = {}) {
    this.canvas = addCanvas();
    this.renderer = new THREE.WebGLRenderer({ canvas: this.canvas, preserveDrawingBuffer: true, ...settings });
    this.renderer.setSize(240, 180);
    this.gl = this.renderer.getContext();
    this.scene = new THREE.Scene();
    this.camera = new THREE.PerspectiveCamera(45, 240 / 180, 1, 5000);
    this.camera.translateY(1000).rotateX(-Math.PI / 2);
    this.logarithmicFar = settings.logarithmicDepthBuffer ? 5000 : undefined;
    this.zones = new BeidouGrid.GridRenderer(this.gl, airspace, { level: 6, onChange: () => this.draw(), ...options });
  }

  /** A blue square of 60 m, `east` of the origin. */
  addPlate(east, height) {
    const plate = new THREE.Mesh(new THREE.BoxGeometry(60, 0.1, 60), new THREE.MeshBasicMaterial({ color: 'blue' }));
    this.scene.add(plate.translateX(east).translateY(height));
  }

  draw() {
    this.renderer.render(this.scene, this.camera);
    this.drawZones();
  }

  drawZones() {
    const { camera, logarithmicFar } = this;
    const [view, projection] = [camera.matrixWorldInverse.elements, camera.projectionMatrix.elements];
    this.zones.render({ view, projection, origin: ORIGIN, logarithmicFar });
  }

  async picture() {
    await this.zones.settled();
    return new Picture(this.canvas);
  }
}

/** All that `getParameter` tells, also of the first texture units. */
export function stateOf(gl) {
  const pattern =
    /^(BLEND($|_)|COLOR_(CLEAR|WRITE)|CULL_FACE|DEPTH_(CLEAR|FUNC|RANGE|TEST|WRITE)|FRONT_FACE|SCISSOR|STENCIL_TEST|VIEWPORT|CURRENT_PROGRAM|ACTIVE_TEXTURE|POLYGON_OFFSET|SAMPLE_ALPHA)|_BINDING(_2D)?$/;
  const names = Object.keys(WebGL2RenderingContext).filter((name) => pattern.test(name) && !/ATTRIB|BLOCK/.test(name));
  const active = gl.getParameter(gl.ACTIVE_TEXTURE);
  return [active, gl.TEXTURE0, gl.TEXTURE1, gl.TEXTURE2, gl.TEXTURE3, active].flatMap((unit) => {
    gl.activeTexture(unit);
    return names
      .map((name) => [name, gl.getParameter(gl[name])])
      .map(([name, value]) => [name, value?.join?.() ?? value]);
  });
}
