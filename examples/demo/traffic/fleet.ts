import type { LodInstances, Position, Traffic } from 'beidou-grid-wasm';
import { placeOf } from '../city/land.js';
import { SPEED } from '../routes/current.js';
import type { Track } from '../routes/track.js';
import { DRONES } from './flights.js';

/** Metres a second. */
const CLIMB_RATE = 4;
const ENLARGEMENT = 5;

interface Leg {
  from: Position;
  to: Position;
  /** Seconds from the take-off. */
  start: number;
  end: number;
  velocity: number[];
  heading: number;
}

function legsOf({ positions }: Track): Leg[] {
  let end = 0;
  return positions.slice(1).map((to, i) => {
    const from = positions[i];
    const [a, b] = [placeOf(from[0], from[1]), placeOf(to[0], to[1])];
    const [east, north, up] = [b[0] - a[0], b[1] - a[1], to[2]! - from[2]!];
    const seconds = Math.max(Math.hypot(east, north) / SPEED, Math.abs(up) / CLIMB_RATE, 1e-3);
    const velocity = [east, north, up].map((metres) => metres / seconds);
    return {
      from,
      to,
      start: end,
      end: (end += seconds),
      velocity,
      heading: (180 * Math.atan2(east, north)) / Math.PI,
    };
  });
}

/** Where each drone is, in the packed arrays that a LOD group and `monitor` take. One that lands starts again. */
export class Fleet {
  readonly #drones: { legs: Leg[]; lead: number; leg: number }[] = [];
  readonly #positions = new Float64Array(3 * DRONES);
  readonly #velocities = new Float32Array(3 * DRONES);
  readonly #headings = new Float32Array(DRONES);
  readonly #colors = new Float32Array(4 * DRONES).fill(1);
  readonly #scales = new Float32Array(DRONES).fill(ENLARGEMENT);
  seconds = 0;

  get size(): number {
    return this.#drones.length;
  }

  get instances(): LodInstances {
    const { size } = this;
    return {
      positions: this.#positions.subarray(0, 3 * size),
      headings: this.#headings.subarray(0, size),
      scales: this.#scales.subarray(0, size),
      colors: this.#colors.subarray(0, 4 * size),
    };
  }

  get traffic(): Traffic {
    const [positions, velocities] = [this.#positions.slice(0, 3 * this.size), this.#velocities.slice(0, 3 * this.size)];
    return { positions, velocities, reference: 'ellipsoid' };
  }

  positionOf(index: number): [number, number, number] {
    return [...this.#positions.subarray(3 * index, 3 * index + 3)] as [number, number, number];
  }

  headingOf(index: number): number {
    return this.#headings[index];
  }

  speedOf(index: number): number {
    return Math.hypot(...this.#velocities.subarray(3 * index, 3 * index + 3));
  }

  isCruising(index: number): boolean {
    return this.speedOf(index) > 2 * CLIMB_RATE;
  }

  paint(index: number, rgb: readonly number[]): void {
    this.#colors.set(rgb, 4 * index);
  }

  /** Spreads drones evenly along a track. */
  launch(track: Track, count: number): void {
    const legs = legsOf(track);
    for (let i = 0; i < count; i++) this.#drones.push({ legs, lead: (legs.at(-1)!.end * (i + 0.5)) / count, leg: 0 });
    this.advance(0);
  }

  advance(seconds: number): void {
    this.seconds += seconds;
    this.#drones.forEach((drone, index) => {
      const { legs } = drone;
      const time = (this.seconds + drone.lead) % legs.at(-1)!.end;
      if (time < legs[drone.leg].start) drone.leg = 0;
      while (time > legs[drone.leg].end) drone.leg++;
      const { from, to, start, end, velocity, heading } = legs[drone.leg];
      for (let axis = 0; axis < 3; axis++) {
        this.#positions[3 * index + axis] = from[axis]! + ((to[axis]! - from[axis]!) * (time - start)) / (end - start);
      }
      this.#velocities.set(velocity, 3 * index);
      if (velocity[0] || velocity[1]) this.#headings[index] = heading;
    });
  }
}
