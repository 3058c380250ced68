import type { Vec3 } from '../api/cells.js';
import type { Frame, FrameTile } from '../api/view.js';
import type { Look } from '../view/appearance.js';
import { GpuTile } from './gpu-tile.js';
import type { Cesium, FrameState } from './internals.js';
import { GpuResources } from './gpu-resources.js';
import type { PickIds } from './pick-ids.js';
import type { Placement, Space } from './space.js';

/** Keeps a view's frames on the GPU, and turns them into Cesium's commands. */
export class Painter {
  readonly #gpu: GpuResources;
  readonly #byKey = new Map<string, GpuTile>();
  #tiles: GpuTile[] = [];
  #highlights: GpuTile[] = [];
  /** What each of those was last updated from. */
  readonly #sources = new Map<GpuTile, FrameTile>();

  constructor(
    cesium: Cesium,
    { context }: FrameState,
    private readonly look: () => Look,
  ) {
    this.#gpu = new GpuResources(cesium, context, look);
  }

  take(frame: Frame, space: Space, frameState: FrameState): void {
    for (const key of frame.released) {
      this.#byKey.get(key)?.destroy();
      this.#byKey.delete(key);
    }
    this.#sources.clear();
    const upload = (tile: FrameTile): GpuTile[] => {
      let uploaded = this.#byKey.get(tile.key);
      // The view culls on the Earth. On a flat map it may have to leave that to us.
      if (!uploaded && space.isFlat && !this.#isInView(space.place(tile.origin, tile.radius), frameState)) return [];
      this.#byKey.set(tile.key, (uploaded ??= new GpuTile(this.#gpu, tile)));
      uploaded.update(tile, space);
      this.#sources.set(uploaded, tile);
      return [uploaded];
    };
    this.#tiles = frame.tiles.flatMap(upload);
    this.#highlights = frame.highlights.flatMap(upload);
  }

  /** Keeps the last frame's tiles in their places for another eye. It reads nothing from the module. */
  keep(eye: Vec3, space: Space): void {
    for (const [uploaded, tile] of this.#sources) {
      const [x, y, z] = tile.origin;
      uploaded.update(Object.assign(tile, { offset: [x - eye[0], y - eye[1], z - eye[2]] as const }), space);
    }
  }

  /** Returns the number of draw calls. */
  draw(space: Space, frameState: FrameState): number {
    const { fill, edges } = this.look();
    const { commandList } = frameState;
    const tiles = fill || edges ? this.#tiles : [];
    const firstPass = space.isFromAbove
      ? []
      : tiles.flatMap((tile) => tile.commands(tile.kind === 'faces' ? 'nearestFaces' : 'nearestBoxes'));
    this.#gpu.pixelRatio = frameState.pixelRatio;
    const findsOccluders = tiles.some((tile) => tile.mayBeOccluded);
    if (firstPass.length > 0) commandList.push(this.#gpu.firstPass.command(firstPass, findsOccluders));
    const before = commandList.length;
    for (const tile of tiles) commandList.push(...tile.commands(tile.kind));
    for (const tile of this.#highlights) {
      commandList.push(...tile.commands('highlightFill'), ...tile.commands('highlightEdges'));
    }
    return firstPass.length + commandList.length - before;
  }

  /** A stand-in holds many zones, so it answers for the first that is truly under the pointer, of `along()`. */
  drawForPicking(ids: PickIds, frameState: FrameState, along: () => string[]): void {
    let zones: string[] | undefined;
    for (const tile of this.#tiles) {
      if (!this.#isInView(tile.placements, frameState)) continue;
      const colorOf = (id?: string) => ids.colorOf(frameState.context, id);
      const first = tile.isOfStandIns ? (zones ??= along()).find((id) => !ids.isHidden(id)) : undefined;
      tile.setPickColors((id) => colorOf(tile.isOfStandIns ? first : id));
      frameState.commandList.push(...tile.commands(tile.kind === 'faces' ? 'pickFaces' : 'pickBoxes'));
    }
  }

  destroy(): void {
    for (const tile of this.#byKey.values()) tile.destroy();
    this.#gpu.destroy();
  }

  #isInView(placements: Placement[], { cullingVolume }: FrameState): boolean {
    return placements.some(
      ({ bounds }) => cullingVolume.computeVisibility(bounds) !== this.#gpu.cesium.Intersect.OUTSIDE,
    );
  }
}
