import { checkOptions } from '../check.js';
import { GridError } from '../error.js';
import { Surface } from '../generated/core.js';
import { checkGroup, type LodGroup } from '../lod/group.js';
import type { LodView } from '../lod/view.js';
import { Resource } from '../runtime/resource.js';
import { FrameWatch } from './frame-watch.js';
import { GpuLevel } from './gpu-level.js';
import { type Cesium, type CesiumOption, findCesium, type FrameState, type SceneCamera } from './internals.js';
import { checkWindowPosition, reachOf } from './picking.js';
import { exaggerationOf, Space, toArray } from './space.js';

/** Metres. In 2D, Cesium's camera is so high that floats could not tell a mesh's top from its bottom. */
const MAP_EYE_HEIGHT = 1e5;

/** A LOD group in a Cesium scene: `viewer.scene.primitives.add(new LodGroupPrimitive(group, { cesium: Cesium }))`. */
export class LodGroupPrimitive extends Resource {
  show = true;
  readonly #cesium: Cesium;
  readonly #group: LodGroup;
  readonly #view: LodView;
  readonly #levels: (GpuLevel | undefined)[] = [];
  readonly #frameWatch = new FrameWatch();
  /** The group's revision in the last frame, or -1 if it was not shown. */
  #shown?: number;
  #drawn?: { camera: SceneCamera; isFromAbove: boolean };

  constructor(group: LodGroup, options: CesiumOption = {}) {
    checkOptions(options, ['cesium']);
    const cesium = findCesium(options);
    checkGroup(group);
    super('LodGroupPrimitive', group);
    this.#cesium = cesium;
    this.#group = group;
    this.#view = group.createView();
    this.own(() => {
      this.#view.destroy();
      for (const level of this.#levels) level?.destroy();
    });
  }

  /** The index of the instance under a point of the canvas. It needs no rendering. */
  pick(windowPosition: { x: number; y: number }): number | undefined {
    this.checkAlive();
    checkWindowPosition(windowPosition);
    const ray = this.show ? this.#drawn?.camera.getPickRay(windowPosition) : undefined;
    if (!ray || !this.#drawn) return undefined;
    const { camera, isFromAbove } = this.#drawn;
    const origin = toArray(isFromAbove ? { ...ray.origin, x: MAP_EYE_HEIGHT } : ray.origin);
    const length = isFromAbove ? Infinity : reachOf(ray, camera);
    return this.#view.pick({ origin, direction: toArray(ray.direction), length })?.index;
  }

  get #revision(): number {
    return this.show && !this.isDestroyed() ? this.#group.revision : -1;
  }

  /**
   * Cesium calls this on every tick, even when `requestRenderMode` draws nothing.
   * @internal
   */
  prePassesUpdate({ afterRender }: FrameState): void {
    if (this.#shown !== this.#revision) afterRender.push(() => true);
  }

  /** @internal */
  update(frameState: FrameState): void {
    const { passes, mode, context } = frameState;
    if (!passes.render || passes.offscreen || mode === this.#cesium.SceneMode.MORPHING) return;
    this.#frameWatch.noteUpdate(frameState);
    const isNew = this.#shown !== this.#revision;
    this.#shown = this.#revision;
    if (this.#shown < 0) return;
    try {
      if (!context.webgl2) throw new GridError('no-webgl2', 'LodGroupPrimitive needs a scene that uses WebGL2.');
      this.#draw(frameState);
    } catch (error) {
      // Thrown from here, it would stop the whole scene.
      if (!(error instanceof GridError)) throw error;
      if (isNew) reportError(error);
    }
  }

  /** @internal */
  postPassesUpdate(frameState: FrameState): void {
    if (!this.#frameWatch.wasPassedOver(frameState)) return;
    this.#shown = this.#revision;
    this.#drawn = undefined;
  }

  #draw(frameState: FrameState): void {
    const cesium = this.#cesium;
    const { camera, context, mapProjection } = frameState;
    const space = new Space(cesium, frameState);
    // On a map the instances are projected, and not the camera, so that they are exact however far apart they are.
    const map = mapProjection instanceof cesium.WebMercatorProjection ? Surface.Mercator : Surface.Equirectangular;
    this.#drawn = { camera, isFromAbove: space.isFromAbove };
    const eye = { ...camera.positionWC, ...(space.isFromAbove && { x: MAP_EYE_HEIGHT }) };
    const { levels, center, radius } = this.#view.updateOn(
      space.isFlat ? map : Surface.Globe,
      {
        ...space.cameraOf(frameState),
        position: toArray(eye),
        direction: toArray(camera.directionWC),
        up: toArray(camera.upWC),
        cull: true,
      },
      exaggerationOf(frameState),
    );

    const modelMatrix = cesium.Matrix4.fromTranslation(eye);
    const boundingVolume = new cesium.BoundingSphere(new cesium.Cartesian3(...center), radius);
    levels.forEach((level, i) => {
      if (level.count === 0) return;
      let gpu = this.#levels[i];
      if (!gpu || gpu.capacity < level.count) {
        const roomier = new GpuLevel(cesium, context, level.mesh, 2 * level.count);
        gpu?.destroy();
        gpu = this.#levels[i] = roomier;
      }
      frameState.commandList.push(Object.assign(gpu.commandFor(level), { modelMatrix, boundingVolume }));
    });
  }
}
