import type { LodFrame, Mesh, PickedInstance } from '../api/lod.js';
import type { Camera, PickRay } from '../api/view.js';
import { cameraNumbers, rayNumbers } from '../view/camera.js';
import { Surface } from '../generated/core.js';
import { Resource } from '../runtime/resource.js';
import { HeapTile, RECORD_LENGTH } from '../view/tile.js';
import type { NativeLodView } from './native.js';

/** What one camera draws of a LOD group. It remembers the levels that it chose, for hysteresis. */
export class LodView extends Resource {
  readonly #native: NativeLodView;
  readonly #memory: WebAssembly.Memory;
  readonly #meshes: Mesh[];

  /** @internal */
  constructor(group: Resource, native: NativeLodView, memory: WebAssembly.Memory, meshes: Mesh[]) {
    super('LodView', group);
    this.#native = native;
    this.#memory = memory;
    this.#meshes = meshes;
    this.own(() => native.delete());
  }

  /** Leaves out what is outside the frustum, and sorts the rest by level. */
  update(camera: Camera): LodFrame {
    return this.updateOn(Surface.Globe, camera);
  }

  /** The first instance of the last update whose box, as it was drawn, a ray meets or misses by two pixels at most. */
  pick(ray: PickRay): PickedInstance | undefined {
    this.checkAlive();
    return this.#native.pick(...rayNumbers(ray));
  }

  /**
   * On a map, cameras and rays are on the map's axes.
   * @internal
   */
  updateOn(surface: number, camera: Camera, { scale = 1, relativeHeight = 0 } = {}): LodFrame {
    this.checkAlive();
    const numbers = this.#native.update(cameraNumbers(camera), surface, scale, relativeHeight);
    const [x, y, z, radius] = numbers;
    const levels = this.#meshes.map((mesh, level) =>
      Object.assign(new HeapTile(this.#memory, numbers.subarray(4 + level * RECORD_LENGTH), '', level, []), { mesh }),
    );
    return { levels, center: [x, y, z], radius };
  }
}
