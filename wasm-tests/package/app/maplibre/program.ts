// MapLibre's own types take the layer. It is compiled, and never run.
import type { Airspace } from 'beidou-grid-wasm';
import { GridLayer, groundFromTiles } from 'beidou-grid-wasm/maplibre';
import type { Map, RasterDEMSourceSpecification } from 'maplibre-gl';

declare const map: Map, airspace: Airspace, source: RasterDEMSourceSpecification;

groundFromTiles(source);
const layer = new GridLayer(airspace);
map.addLayer(layer);
map.on('click', ({ point }) => layer.pick(point));
