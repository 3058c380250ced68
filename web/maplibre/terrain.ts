import type { Ground } from '../api/ground.js';
import { checkCallback, checkOptions } from '../check.js';
import { GridError, shown } from '../error.js';
import { missingFile } from '../runtime/faults.js';
import type { DemModel } from './dem-model.js';
import type { DemSource, TileOptions } from './source.js';

/** Those of the style specification. */
const SOURCE_FIELDS = [
  ...['type', 'url', 'tiles', 'bounds', 'minzoom', 'maxzoom', 'tileSize', 'scheme', 'attribution', 'volatile'],
  ...['encoding', 'redFactor', 'greenFactor', 'blueFactor', 'baseShift'],
];

function checkSource(source: DemSource): void {
  checkOptions(source, SOURCE_FIELDS, 'The source');
  const { tiles, url, encoding = 'mapbox', maxzoom = 0, tileSize = 1 } = source;
  const refuse = (name: keyof DemSource, what: string) => {
    throw new GridError('invalid-option', `The source's ${name} is ${shown(source[name])}, and must be ${what}.`);
  };
  const areTemplates = Array.isArray(tiles) && tiles.length > 0 && tiles.every((each) => /\{z\}/.test(String(each)));
  if (tiles ? !areTemplates : typeof url !== 'string') refuse('tiles', 'a list of URLs with {z}, {x} and {y}');
  if (!['terrarium', 'mapbox', 'custom'].includes(encoding)) refuse('encoding', "'terrarium', 'mapbox' or 'custom'");
  if (!Number.isInteger(maxzoom) || maxzoom < 0) refuse('maxzoom', 'a whole number');
  if (!(tileSize > 0)) refuse('tileSize', 'a number of pixels');
}

/** The `ground` of an airspace, from the same `raster-dem` source that gives a map its terrain. */
export function groundFromTiles(source: DemSource, options: TileOptions = {}): Ground {
  checkSource(source);
  checkOptions(options, ['spacing', 'seaBed', 'fetch']);
  checkCallback(options.fetch, 'fetch');
  // A TileJSON may name the encoding. Where there is no sea bed, to look for it changes only land below sea level.
  const { spacing = 30, seaBed = source.encoding ? source.encoding === 'terrarium' : !source.tiles } = options;
  const [given, request] = [{ ...source }, options.fetch ?? fetch];
  if (!globalThis.createImageBitmap)
    throw new GridError('unsupported', 'groundFromTiles needs a browser, to decode images.');

  let model: Promise<DemModel> | undefined;
  const sample = async (lonLat: Float64Array, metres: number) => {
    model ??= import('./dem-model.js').catch(missingFile).then(({ DemModel }) => DemModel.open(given, request));
    model.catch(() => (model = undefined));
    return (await model).elevationsAt(lonLat, metres);
  };
  return { height: (lonLat) => sample(lonLat, spacing), coarseHeight: sample, reference: 'msl', spacing, seaBed };
}
