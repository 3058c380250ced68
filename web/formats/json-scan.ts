// Drives src/json/scanner.h over a file, a piece at a time.

import { DEEPEST_JSON, FeatureForm, MOST_JSON_VALUES, ScanKind, ScanOutcome } from '../generated/core.js';
import { GridError, messageOf } from '../error.js';
import type { Engine } from '../runtime/engine.js';
import type { Handle, Native } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { CompactShapes } from './compact-shapes.js';
import { Coordinates } from './coordinates.js';
import { isObject } from './fields.js';
import { brokenJson } from './json-fault.js';
import { notText } from './text.js';

/** A worker scans one while the main thread reads the one before, in a few milliseconds. */
const PIECE_BYTES = 1 << 19;

/** A shorter piece is scanned in less time than it takes to send. */
const LEAST_SENT_BYTES = 1 << 16;

interface Scan {
  outcome: number;
  end: number;
  text: Uint8Array;
  shapeBytes: Uint8Array;
  shapeStarts: Uint32Array;
  features: Uint32Array;
}

export type NativeScan = Handle & { result(): Scan | undefined };

interface NativeScans extends Native {
  startScan(bytes: Uint8Array, kind: number, isFirst: boolean, isLast: boolean, onWorker: boolean): NativeScan;
}

/**
 * Where a geometry's `coordinates` is a number, that is the index of its shape in `coordinates`. The module has those
 * shapes too, in `scan`, until the next piece is asked for.
 */
export type JsonPiece = { coordinates: Coordinates; scan: NativeScan; share: number } & (
  { features: unknown[] } | { document: unknown }
);

export class JsonScanner {
  #bytes!: Uint8Array;
  #pending?: NativeScan;
  #finished?: NativeScan;

  constructor(
    private readonly engine: Engine,
    private readonly pacer: Pacer,
  ) {}

  /** The root's features, some at a time, and then the document without them. Else just the document. */
  async *pieces(json: string | Uint8Array): AsyncGenerator<JsonPiece> {
    await this.pacer.wait(this.engine.link('reading'));
    const bytes = (this.#bytes = typeof json === 'string' ? await utf8Of(json, this.pacer) : json);
    try {
      const root = await this.#scan(ScanKind.ToList, 0, true, LEAST_SENT_BYTES);
      if (root.outcome === ScanOutcome.Done) {
        yield this.#document(root);
        return;
      }

      let scan = await this.#scan(ScanKind.Features, root.end, true, PIECE_BYTES);
      while (scan.outcome === ScanOutcome.More) {
        this.#start(bytes.subarray(scan.end, scan.end + PIECE_BYTES), ScanKind.Features, false, scan.end);
        yield this.#features(scan, scan.end / bytes.length);
        scan = await this.#scan(ScanKind.Features, scan.end, false, PIECE_BYTES);
      }
      yield this.#features(scan, 1);
      yield await this.#rootAround(root.end, scan.end);
    } finally {
      this.#pending?.delete();
      this.#finished?.delete();
    }
  }

  #document(scan: Scan): JsonPiece & { document: unknown } {
    const coordinates = new Coordinates(new CompactShapes(scan.shapeBytes, scan.shapeStarts));
    return { document: parse(decoded(scan.text)), coordinates, scan: this.#finished!, share: 1 };
  }

  #features(scan: Scan, share: number): JsonPiece {
    const { document, ...piece } = this.#document(scan);
    return { ...piece, features: featuresIn(document as unknown[], scan.features, piece.coordinates.scanned), share };
  }

  async #rootAround(listStart: number, listEnd: number): Promise<JsonPiece> {
    const bytes = this.#bytes;
    const rest = new Uint8Array(listStart + bytes.length - listEnd);
    rest.set(bytes.subarray(0, listStart));
    rest.set(bytes.subarray(listEnd), listStart);
    this.#start(rest, ScanKind.Whole, true, listEnd - listStart);
    const piece = this.#document(await this.#finish(listEnd - listStart));
    const isFilled = (list: unknown) => Array.isArray(list) && list.length > 0;
    if (isObject(piece.document) && [piece.document.features, piece.document.UASZoneList].some(isFilled)) {
      throw new GridError('invalid-file', 'The file has two lists of features. Join them, or split the file.', {
        problem: 'broken',
        format: 'JSON',
      });
    }
    return piece;
  }

  /** Takes a longer piece for as long as one holds nothing whole. */
  async #scan(kind: number, from: number, isFirst: boolean, length: number): Promise<Scan> {
    for (; ; length *= 4) {
      if (!this.#pending) this.#start(this.#bytes.subarray(from, from + length), kind, isFirst, from);
      const scan = await this.#finish(from);
      if (scan.outcome === ScanOutcome.Done || scan.end > from) return scan;
    }
  }

  #start(piece: Uint8Array, kind: number, isFirst: boolean, from: number): void {
    const { engine } = this;
    const isLast = from + piece.length >= this.#bytes.length;
    const onWorker = piece.length > LEAST_SENT_BYTES && !engine.failure;
    this.#pending = (engine.native as NativeScans).startScan(piece, kind, isFirst, isLast, onWorker);
    engine.dispatch();
  }

  /** Its `end` is from the file's start. */
  async #finish(from: number): Promise<Scan> {
    let scan;
    while (!(scan = this.#pending!.result())) await this.pacer.wait(this.engine.progress());
    this.#finished?.delete();
    [this.#finished, this.#pending] = [this.#pending, undefined];
    scan.end += from;
    if (scan.outcome === ScanOutcome.Broken) throw await brokenJson(this.#bytes, scan.end, this.pacer);
    if (scan.outcome === ScanOutcome.TooDeep) {
      throw new GridError('too-large', `The file's JSON is nested more than ${DEEPEST_JSON} deep.`, {
        what: 'depth',
        limit: DEEPEST_JSON,
      });
    }
    if (scan.outcome === ScanOutcome.TooLarge) {
      const what = `more than ${MOST_JSON_VALUES} lists and objects in one piece, besides its coordinates`;
      throw new GridError('too-large', `The file has ${what}. Save it as a GeoJSON FeatureCollection.`, {
        what: 'values',
        limit: MOST_JSON_VALUES,
      });
    }
    await this.pacer.yieldIfDue();
    return scan;
  }
}

/** Puts back what the text leaves out of plain features. */
function featuresIn(values: unknown[], forms: Uint32Array, shapes: CompactShapes): unknown[] {
  const features = new Array<unknown>(forms.length / 2);
  for (let i = 0, at = 0; i < features.length; i++) {
    const [form, shape] = [forms[2 * i], forms[2 * i + 1]];
    let id = form === FeatureForm.IdAndProperties ? values[at++] : undefined;
    const value = values[at++];
    if (form === FeatureForm.PropertiesAndId) id = values[at++];
    if (form === FeatureForm.Whole) {
      features[i] = value;
    } else {
      const geometry = { type: shapes.depthOf(shape) === 3 ? 'Polygon' : 'MultiPolygon', coordinates: shape };
      features[i] = { type: 'Feature', id, properties: value, geometry };
    }
  }
  return features;
}

/** The scanner does not look into a number that is too large for it. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new GridError('invalid-file', `The file is not valid JSON: ${messageOf(cause)}`, {
      cause,
      problem: 'broken',
      format: 'JSON',
    });
  }
}

function decoded(bytes: Uint8Array): string {
  try {
    return new TextDecoder('UTF-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw notText(['UTF-8'], cause);
  }
}

async function utf8Of(text: string, pacer: Pacer): Promise<Uint8Array> {
  const parts: Blob[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PIECE_BYTES;
    // The two halves of a character stay together.
    if (text.codePointAt(end - 1)! > 0xffff) end++;
    parts.push(new Blob([text.slice(start, end)]));
    await pacer.yieldIfDue();
  }
  return new Uint8Array(await pacer.wait(new Blob(parts).arrayBuffer()));
}
