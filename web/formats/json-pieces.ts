// Runs the scans of src/json/scanner.h, none of them over more of a file than it has to.

import { GridError } from '../error.js';
import { DEEPEST_JSON, MOST_JSON_VALUES, RunStart, ScanKind, ScanOutcome } from '../generated/core.js';
import type { Engine } from '../runtime/engine.js';
import type { Handle, Native } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { brokenJson } from './json-fault.js';
import { type LongList, readLongList } from './long-list.js';
import { type Splice, SplicedPiece } from './spliced-bytes.js';

/** A worker scans one while the main thread reads the one before, in a few milliseconds. */
export const PIECE_BYTES = 1 << 19;

/** A shorter piece is scanned in less time than it takes to send. */
export const LEAST_SENT_BYTES = 1 << 16;

/** `Scan` of src/json. */
export interface Scan {
  outcome: number;
  end: number;
  text: Uint8Array;
  shapeBytes: Uint8Array;
  shapeStarts: Uint32Array;
  shapeOffsets: Uint32Array;
  features: Uint32Array;
  cutShape: number;
  cutList: number;
  depth: number;
  positions: number;
  next: number;
  /** Those that have a mark in the text. */
  longLists?: LongList[];
}

export interface NativeScan extends Handle {
  result(): Scan | undefined;
  /** Gives a shape the bytes that `appendToShape` then brings. All the shapes' bytes will come to `size`. */
  replaceShape(shape: number, size: number): void;
  appendToShape(bytes: Uint8Array): void;
}

interface NativeScans extends Native {
  startScan(
    bytes: Uint8Array,
    kind: number,
    isFirst: boolean,
    isLast: boolean,
    depth: number,
    next: number,
    onWorker: boolean,
  ): NativeScan;
}

/** Coordinates that were scanned by themselves, a piece at a time. Their filler is one position at the same depth. */
interface LongShape extends Splice {
  parts: Uint8Array[];
}

export class PieceScanner {
  /** The scan that was last returned. */
  finished?: NativeScan;
  #pending?: { native: NativeScan; piece: SplicedPiece };
  #splices: (Splice | LongShape | LongList)[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly engine: Engine,
    private readonly pacer: Pacer,
  ) {}

  release(): void {
    this.#pending?.native.delete();
    this.finished?.delete();
  }

  /** Later scans go straight from `start` to `end`. */
  leaveOut(start: number, end: number): void {
    this.#splices = [
      ...this.#splices.filter((splice) => splice.start < start),
      { start, end, filler: new Uint8Array() },
    ];
  }

  /** Starts the work for a `scan` that is to come. */
  start(kind: number, from: number, length: number, isFirst = false, depth = 0, next: number = RunStart.Part): void {
    const { engine } = this;
    const piece = new SplicedPiece(this.bytes, from, length, this.#splices);
    const onWorker = piece.bytes.length > LEAST_SENT_BYTES && !engine.failure;
    const native = (engine.native as NativeScans).startScan(
      piece.bytes,
      kind,
      isFirst,
      piece.isLast,
      depth,
      next,
      onWorker,
    );
    this.#pending = { native, piece };
    engine.dispatch();
  }

  /** It goes on until a piece holds something whole. Its `end` is from the file's start. */
  async scan(kind: number, from: number, length: number, isFirst = false): Promise<Scan> {
    for (;;) {
      if (!this.#pending) this.start(kind, from, length, isFirst);
      const { piece } = this.#pending!;
      const scan = await this.#finish();
      await this.#check(scan);
      if (scan.outcome === ScanOutcome.Done || scan.end > from) {
        scan.longLists = [...piece.fillers.keys()].filter((splice): splice is LongList => 'mark' in splice);
        return this.#withLongShapes(scan, piece);
      }
      const isLong =
        (scan.cutShape < length / 2 && (await this.#scanLongShape(piece.inFile(scan.cutShape)))) ||
        (scan.cutList < length / 2 && (await this.#readLongList(piece.inFile(scan.cutList))));
      if (!isLong) length *= 4;
    }
  }

  /** Returns whether it is nothing but lists of positions. */
  async #scanLongShape(start: number): Promise<boolean> {
    const head = new DataView(new ArrayBuffer(4));
    const parts: Uint8Array[] = [new Uint8Array(head.buffer)];
    let [end, depth, next, positions]: number[] = [start, 0, RunStart.Part, 0];
    for (let isDone = false; !isDone;) {
      this.start(ScanKind.Coordinates, end, 4 * PIECE_BYTES, false, depth, next);
      const scan = await this.#finish();
      if (scan.outcome === ScanOutcome.Broken) return false;
      parts.push(scan.shapeBytes);
      positions += scan.positions;
      ({ end, depth, next } = scan);
      isDone = scan.outcome === ScanOutcome.Done;
    }
    head.setUint32(0, 8 * positions + depth, true);
    const filler = new TextEncoder().encode(`${'['.repeat(depth)}0,0${']'.repeat(depth)}`);
    this.#add({ start, end, filler, parts });
    return true;
  }

  /** Returns whether it has taken any more out of the scans. */
  async #readLongList(start: number): Promise<boolean> {
    if (this.#splices.some((splice) => splice.start === start)) return false;
    const list = await this.pacer.run(readLongList(this.bytes, start));
    if (list) this.#add(list);
    return list !== undefined;
  }

  #add(splice: LongShape | LongList): void {
    this.#splices.push(splice);
    this.#splices.sort((a, b) => a.start - b.start);
  }

  async #withLongShapes(scan: Scan, { fillers }: SplicedPiece): Promise<Scan> {
    const shapes = [...fillers].flatMap(([splice, offset]) => {
      const shape = scan.shapeOffsets.indexOf(offset);
      return 'parts' in splice && shape >= 0 ? [{ shape, parts: (splice as LongShape).parts }] : [];
    });
    if (shapes.length === 0) return scan;
    const sizeOf = (parts: Uint8Array[]) => parts.reduce((sum, { length }) => sum + length, 0);
    let at = scan.shapeBytes.length;
    const shapeBytes = new Uint8Array(at + sizeOf(shapes.flatMap(({ parts }) => parts)));
    shapeBytes.set(scan.shapeBytes);
    for (const { shape, parts } of shapes) {
      scan.shapeStarts[shape] = at;
      this.finished!.replaceShape(shape, shapeBytes.length);
      for (const part of parts) {
        shapeBytes.set(part, (at += part.length) - part.length);
        this.finished!.appendToShape(part);
        await this.pacer.yieldIfDue();
      }
    }
    return { ...scan, shapeBytes };
  }

  async #finish(): Promise<Scan> {
    const { native, piece } = this.#pending!;
    let scan;
    while (!(scan = native.result())) await this.pacer.wait(this.engine.progress());
    this.finished?.delete();
    [this.finished, this.#pending] = [native, undefined];
    scan.end = piece.inFile(scan.end);
    await this.pacer.yieldIfDue();
    return scan;
  }

  async #check({ outcome, end }: Scan): Promise<void> {
    if (outcome === ScanOutcome.Broken) throw await brokenJson(this.bytes, end, this.pacer);
    if (outcome === ScanOutcome.TooDeep) {
      throw new GridError('too-large', `The file's JSON is nested more than ${DEEPEST_JSON} deep.`, {
        what: 'depth',
        limit: DEEPEST_JSON,
      });
    }
    if (outcome === ScanOutcome.TooLarge) {
      const what = `more than ${MOST_JSON_VALUES} lists and objects in one piece, besides its coordinates`;
      throw new GridError('too-large', `The file has ${what}. Save it as a GeoJSON FeatureCollection.`, {
        what: 'values',
        limit: MOST_JSON_VALUES,
      });
    }
  }
}
