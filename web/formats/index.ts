import type { LoadOptions } from '../api/files.js';
import type { Engine } from '../runtime/engine.js';
import { missingFile } from '../runtime/faults.js';
import type { Pacer } from '../runtime/pacer.js';
import type { Coordinates } from './coordinates.js';
import { featuresOf } from './document.js';
import { isSaved } from './export/mark.js';
import { openFile } from './file.js';
import type { NativeScan } from './json-pieces.js';
import { JsonScanner } from './json-scan.js';
import { type FileVolume, ZoneReader } from './reader.js';
import type { Work } from './work.js';

export type { FileVolume };

const FEATURES_AT_A_TIME = 4096;

/** Some of a file's volumes. */
export interface FilePiece {
  volumes: FileVolume[];
  /** Where a geometry's `coordinates` is a number, that is the index of its shape here. */
  coordinates?: Coordinates;
  /** The same shapes in the module, until the next piece is asked for. */
  scan?: NativeScan;
  /** Of the file, read so far. */
  share: number;
}

/** The volumes of a file, in order. It throws only for faults of the options or of the whole file. */
export async function* readVolumes(
  data: unknown,
  options: LoadOptions,
  engine: Engine,
  pacer: Pacer,
): AsyncGenerator<FilePiece> {
  let coordinates: Coordinates | undefined;
  let index = 0;
  const reader = new ZoneReader(options, (geometry) => coordinates?.withArrays(geometry) ?? geometry);

  function* read(features: unknown[]): Work<FileVolume[]> {
    const volumes: FileVolume[] = [];
    for (const feature of features) {
      reader.read(feature, index++, volumes);
      if (index % 64 === 0) yield;
    }
    return volumes;
  }

  const file = await pacer.wait(openFile(data, options, pacer));
  const pieces =
    'json' in file
      ? new JsonScanner(engine, pacer).pieces(file.json)
      : [{ ...file, coordinates, scan: undefined, share: 1 }];
  let done = 0;
  for await (const piece of pieces) {
    coordinates = piece.coordinates;
    if ('document' in piece) reader.readHeader(piece.document);
    const features = 'features' in piece ? piece.features : await featuresOf(piece.document, engine, pacer);
    // Each piece's coordinates cross into the module once.
    const most = coordinates?.size ? features.length : FEATURES_AT_A_TIME;
    for (let first = 0; first < features.length; first += most) {
      const some = features.slice(first, first + most);
      let volumes: FileVolume[];
      if (some.some(isSaved)) {
        const { readSaved } = await pacer.wait(import('./export/restore.js').catch(missingFile));
        ({ volumes, coordinates } = await pacer.run(
          readSaved(some, (index += some.length) - some.length, coordinates, reader),
        ));
      } else volumes = await pacer.run(read(some));
      const share = done + (piece.share - done) * Math.min((first + most) / features.length, 1);
      yield coordinates?.size ? { volumes, coordinates, scan: piece.scan, share } : { volumes, share };
    }
    done = piece.share;
  }
  await pacer.run(reader.finish());
}
