// Reads the coordinates that a scan has packed. src/json/compact_shapes.h has the layout.

import { NO_DECIMALS, RunStart } from '../generated/core.js';

/** Some positions of one ring. */
export interface Run {
  startsPart: boolean;
  startsRing: boolean;
  dimensions: number;
  /** A height that is missing is NaN. */
  numbers: number[];
}

export class CompactShapes {
  readonly #bytes: DataView;

  constructor(
    bytes: Uint8Array = new Uint8Array(),
    private readonly starts: Uint32Array = new Uint32Array(),
  ) {
    this.#bytes = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get size(): number {
    return this.starts.length;
  }

  depthOf(shape: number): number {
    return this.#bytes.getUint32(this.starts[shape], true) & 7;
  }

  positionsOf(shape: number): number {
    return this.#bytes.getUint32(this.starts[shape], true) >>> 3;
  }

  *runsOf(shape: number): Generator<Run> {
    const bytes = this.#bytes;
    let at = this.starts[shape] + 4;
    const varint = (): number => {
      for (let value = 0, scale = 1; ; scale *= 128) {
        const byte = bytes.getUint8(at++);
        value += (byte & 127) * scale;
        if (byte < 128) return value;
      }
    };
    for (let left = this.positionsOf(shape); left > 0;) {
      const head = varint();
      const format = bytes.getUint8(at++);
      const [dimensions, decimals, start] = [format >> 4, format & 15, head & 3];
      const numbers = new Array<number>((head >> 2) * dimensions);
      const [units, scale] = [[0, 0, 0], Number(`1e${decimals}`)];
      for (let i = 0; i < numbers.length; i++) {
        if (decimals === NO_DECIMALS) {
          numbers[i] = bytes.getFloat64((at += 8) - 8, true);
        } else {
          const zigzag = varint();
          numbers[i] = (units[i % dimensions] += zigzag & 1 ? (zigzag + 1) / -2 : zigzag / 2) / scale;
        }
      }
      left -= head >> 2;
      yield { startsPart: start === RunStart.Part, startsRing: start !== RunStart.Within, dimensions, numbers };
    }
  }
}
