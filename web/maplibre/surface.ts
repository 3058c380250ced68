import type { Airspace } from '../airspace/airspace.js';
import { GridError } from '../error.js';
import { exaggerationOf, type MapLibreMap } from './internals.js';

/** From this zoom on, a change of height is too large on the screen to wait until the map is at rest. */
const CLOSE = 11;

/**
 * The height above the ellipsoid that a map's heights count from. With terrain it is sea level. A flat map stands for
 * the ground, if the airspace has one, or a city on a plateau would have its zones above the camera.
 *
 * It is taken at the map's centre. The geoid slopes by less than 1 in 3,000, which is under a pixel in any view.
 */
export class MapSurface {
  height = 0;
  #hasGround = true;
  #asked = '';
  #isAsking = false;
  /** A failure matters only while there is no height to go on with: a ground need not cover all that a map can show. */
  #isSilent = false;

  constructor(
    private readonly airspace: Airspace,
    private readonly onChange: () => void,
    private readonly onError: (error: GridError) => void,
  ) {}

  /** Returns whether `height` is that of the map as it is now. If not, `onChange` will follow. */
  follow(map: MapLibreMap): boolean {
    const { lng, lat } = map.getCenter();
    const reference = this.#hasGround && exaggerationOf(map) === 0 ? 'ground' : 'msl';
    const question = [lng, lat, reference].join();
    if (this.#isAsking) return false;
    if (question === this.#asked) return true;
    if (this.#asked && map.isMoving() && map.getZoom() < CLOSE) return false;
    this.#asked = question;
    void this.#ask(lng - 360 * Math.round(lng / 360), lat, reference);
    return false;
  }

  async #ask(lon: number, lat: number, reference: 'ground' | 'msl'): Promise<void> {
    this.#isAsking = true;
    try {
      const [position] = await this.airspace.toEllipsoid([[lon, lat, 0]], reference);
      this.height = position[2]!;
      this.#isSilent = true;
    } catch (error) {
      if (!(error instanceof GridError)) throw error;
      if (error.code === 'missing-ground') {
        this.#hasGround = false;
      } else if (!this.#isSilent) {
        this.#isSilent = true;
        this.onError(error);
      }
    } finally {
      this.#isAsking = false;
      this.onChange();
    }
  }
}
