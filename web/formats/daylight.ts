// The sun's events at a place, over a whole year. Times are minutes after 00:00 UTC of the same date.

import { isObject } from './fields.js';

const RADIANS = Math.PI / 180;
const OBLIQUITY = 23.44 * RADIANS;
/** The equation of time, and the sun's earlier rising for a drone, or on a mountain. */
const SLACK = 17 + 20;
/** The most that midnight on a country's clocks lies from the sun's. */
const CLOCK_SLACK = 210;

/** The earliest and the latest that something happens. */
export type Spread = [number, number];

/** The sun as seen from the positions of a geometry. */
export class Sun {
  #west = Infinity;
  #east = -Infinity;
  #south = Infinity;
  #north = -Infinity;

  constructor(geometry: unknown) {
    if (isObject(geometry)) this.#include(geometry.coordinates, 3);
    // What has no positions is refused later.
    if (this.#west > this.#east) this.#include([0, 0], 0);
  }

  get noon(): number {
    return 720 - 2 * (this.#west + this.#east);
  }

  /** Whole days by which the local date may be ahead of the sun's, where the date line bends. */
  get datesAhead(): number[] {
    if (this.#west < -150 && (this.#south < 10 || this.#north > 62)) return [0, 1];
    return this.#east > 172 && this.#north > 50 && this.#south < 54 ? [0, -1] : [0];
  }

  /** When the local day starts, or with `side` 1 when it ends. */
  midnight(side: -1 | 1): Spread {
    return this.#fromNoon(side * 720 - CLOCK_SLACK, side * 720 + CLOCK_SLACK);
  }

  /** When it rises (`side` -1) or sets (1) through `elevation` degrees. */
  crossing(side: -1 | 1, elevation: number): Spread {
    const halfDays = [this.#south, this.#north].flatMap((degrees) =>
      [-OBLIQUITY, OBLIQUITY].map((declination) => {
        const latitude = degrees * RADIANS;
        const above = Math.sin(elevation * RADIANS) - Math.sin(latitude) * Math.sin(declination);
        const cosine = above / (Math.cos(latitude) * Math.cos(declination));
        return cosine <= -1 ? 720 + CLOCK_SLACK : cosine >= 1 ? 0 : (4 * Math.acos(cosine)) / RADIANS;
      }),
    );
    const offsets = halfDays.map((minutes) => side * minutes);
    return this.#fromNoon(Math.min(...offsets) - SLACK, Math.max(...offsets) + SLACK);
  }

  #fromNoon(earliest: number, latest: number): Spread {
    return [720 - 4 * this.#east + earliest, 720 - 4 * this.#west + latest];
  }

  #include(item: unknown, depth: number): void {
    if (!Array.isArray(item)) return;
    if (Array.isArray(item[0])) return depth > 0 ? item.forEach((inner) => this.#include(inner, depth - 1)) : undefined;
    const [lon, lat] = [Number(item[0]) > 180 ? Number(item[0]) - 360 : Number(item[0]), Number(item[1])];
    if (!(Math.abs(lon) <= 180 && Math.abs(lat) <= 90)) return;
    [this.#west, this.#east] = [Math.min(this.#west, lon), Math.max(this.#east, lon)];
    [this.#south, this.#north] = [Math.min(this.#south, lat), Math.max(this.#north, lat)];
  }
}
