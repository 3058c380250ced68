// The features of a JSON file, a piece at a time.

import { GridError, messageOf } from '../error.js';
import { FeatureForm, ScanKind, ScanOutcome } from '../generated/core.js';
import type { Engine } from '../runtime/engine.js';
import type { Pacer } from '../runtime/pacer.js';
import { bytesOfBlob } from './bytes.js';
import { CompactShapes } from './compact-shapes.js';
import { Coordinates } from './coordinates.js';
import { isFeature } from './document.js';
import { isObject } from './fields.js';
import { LEAST_SENT_BYTES, type NativeScan, PIECE_BYTES, PieceScanner, type Scan } from './json-pieces.js';
import { parseLongJson } from './long-json.js';
import { withLongLists } from './long-list.js';
import type { Text } from './long-text.js';
import { headOf, notText } from './text.js';

/**
 * Where a geometry's `coordinates` is a number, that is the index of its shape in `coordinates`. The module has those
 * shapes too, in `scan`, until the next piece is asked for.
 */
export type JsonPiece = { coordinates: Coordinates; scan: NativeScan; share: number } & (
  { features: unknown[] } | { document: unknown }
);

export class JsonScanner {
  #scanner!: PieceScanner;

  constructor(
    private readonly engine: Engine,
    private readonly pacer: Pacer,
  ) {}

  /**
   * The root's features, or its items if it is a long list of them, some at a time, and then the document without them.
   * Else just the document.
   */
  async *pieces(json: Text | Uint8Array): AsyncGenerator<JsonPiece> {
    await this.pacer.wait(this.engine.link('reading'));
    const bytes = ArrayBuffer.isView(json) ? json : await utf8Of(json, this.pacer);
    const scanner = (this.#scanner = new PieceScanner(bytes, this.engine, this.pacer));
    try {
      const root = await this.#scanToList(bytes);
      if (typeof root !== 'number') {
        yield await this.#document(root);
        return;
      }

      let scan = await scanner.scan(ScanKind.Features, root, PIECE_BYTES, true);
      while (scan.outcome === ScanOutcome.More) {
        scanner.start(ScanKind.Features, scan.end, PIECE_BYTES);
        yield await this.#features(scan, scan.end / bytes.length);
        scan = await scanner.scan(ScanKind.Features, scan.end, PIECE_BYTES);
      }
      yield await this.#features(scan, 1);

      scanner.leaveOut(root, scan.end);
      const rest = await this.#document(await scanner.scan(ScanKind.Whole, 0, root + PIECE_BYTES));
      checkHasNoList(rest.document);
      yield rest;
    } finally {
      scanner.release();
    }
  }

  /** Returns where the features start, or else the scan of the whole document. */
  async #scanToList(bytes: Uint8Array): Promise<number | Scan> {
    const head = bytes.length > PIECE_BYTES ? headOf(bytes.subarray(0, 64)) : '';
    if (/^\[\s*\{/.test(head)) {
      const start = bytes.indexOf('['.charCodeAt(0)) + 1;
      const first = await this.#scanner.scan(ScanKind.Features, start, LEAST_SENT_BYTES, true);
      if ((await this.#features(first, 0)).features.some(isFeature)) return start;
    }
    const root = await this.#scanner.scan(ScanKind.ToList, 0, LEAST_SENT_BYTES);
    return root.outcome === ScanOutcome.Done ? root : root.end;
  }

  async #document({ text, shapeBytes, shapeStarts, longLists }: Scan): Promise<JsonPiece & { document: unknown }> {
    const coordinates = new Coordinates(new CompactShapes(shapeBytes, shapeStarts));
    let document = await this.pacer.run(parse(text));
    if (longLists?.length) document = await this.pacer.run(withLongLists(document, longLists));
    return { document, coordinates, scan: this.#scanner.finished!, share: 1 };
  }

  async #features(scan: Scan, share: number): Promise<JsonPiece & { features: unknown[] }> {
    const { document, ...piece } = await this.#document(scan);
    return { ...piece, features: featuresIn(document as unknown[], scan.features, piece.coordinates), share };
  }
}

function checkHasNoList(document: unknown): void {
  const isFilled = (list: unknown) => Array.isArray(list) && list.length > 0;
  if (!isObject(document) || ![document.features, document.UASZoneList].some(isFilled)) return;
  throw new GridError('invalid-file', 'The file has two lists of features. Join them, or split the file.', {
    problem: 'broken',
    format: 'JSON',
  });
}

/** Puts back what the text leaves out of plain features. */
function featuresIn(values: unknown[], forms: Uint32Array, shapes: Coordinates): unknown[] {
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
function* parse(text: Uint8Array): Generator<void, unknown> {
  try {
    return yield* parseLongJson(text, decoded);
  } catch (cause) {
    if (cause instanceof GridError) throw cause;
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

async function utf8Of(text: Text, pacer: Pacer): Promise<Uint8Array> {
  const parts: Blob[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PIECE_BYTES;
    // The two halves of a character stay together.
    if (text.slice(end - 1, end + 1).codePointAt(0)! > 0xffff) end++;
    parts.push(new Blob([text.slice(start, end)]));
    await pacer.yieldIfDue();
  }
  return pacer.wait(bytesOfBlob(new Blob(parts)));
}
