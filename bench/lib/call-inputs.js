// Inputs of any size for the timing of every call, for Node and for the page: a port in the hills, south and west.

export const MIDDLE = [-71.55, -33.05];
export const START = Date.UTC(2027, 2, 1);

/** A number from 0 to 1 that is the same for the same arguments. */
export const noise = (i, seed) => Math.abs(Math.sin(12.9898 * i + 78.233 * seed) * 43_758.5453) % 1;
export const listOf = (length, make) => Array.from({ length }, (_, i) => make(i));
export const at = (east, north) => [MIDDLE[0] + east / 93_400, MIDDLE[1] + north / 110_900];

export const HILLS = {
  reference: 'msl',
  height: (lonLat) =>
    new Float64Array(lonLat.length / 2).map(
      (_, i) => 90 + 40 * Math.sin(310 * lonLat[2 * i]) * Math.cos(270 * lonLat[2 * i + 1]),
    ),
};

/** Metres across a town of so many buildings. */
export const widthOf = (buildings) => 55 * Math.sqrt(buildings);

/** Metres east and north of the middle, anywhere in a square. */
const spot = (i, width, seed = 0) => [1, 2].map((axis) => width * (noise(i, seed + axis) - 0.5));

export function ring(vertices, radius, [east, north] = [0, 0]) {
  return listOf(vertices + 1, (i) => {
    const angle = (2 * Math.PI * (i % vertices)) / vertices;
    const reach = radius * (0.8 + 0.15 * Math.sin(7 * angle + east) + (3 * noise(i % vertices, 3)) / (vertices + 60));
    return at(east + reach * Math.cos(angle), north + reach * Math.sin(angle));
  });
}

export const area = (vertices, radius, reference = 'ellipsoid') => ({
  geometry: { type: 'Polygon', coordinates: [ring(vertices, radius)] },
  lower: 0,
  upper: 300,
  reference,
});

/** Buildings at random, so that some overlap, as the text of a file. */
export function town(buildings, format = 'geojson') {
  const [head, write, separator, tail] = TOWN_FORMATS[format];
  const building = (i) => {
    const outline = ring(5 + (i % 9), 8 + 14 * noise(i, 4), spot(i, widthOf(buildings)));
    return write(`b${i}`, 6 + Math.round(70 * noise(i, 5) ** 4), outline);
  };
  return head + listOf(buildings, building).join(separator) + tail;
}

const TOWN_FORMATS = {
  geojson: [
    '{"type":"FeatureCollection","features":[',
    (name, upper, outline) =>
      `{"type":"Feature","properties":{"name":"${name}","lower":0,"upper":${upper}},` +
      `"geometry":{"type":"Polygon","coordinates":${JSON.stringify([outline])}}}`,
    ',',
    ']}',
  ],
  kml: [
    '<kml><Document>',
    (name, upper, outline) =>
      `<Placemark><name>${name}</name><Polygon><extrude>1</extrude><altitudeMode>relativeToGround</altitudeMode>` +
      `<outerBoundaryIs><LinearRing><coordinates>${outline.map((corner) => `${corner},${upper}`).join(' ')}` +
      '</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>',
    '\n',
    '</Document></kml>',
  ],
  csv: [
    'name,lower,upper,wkt\n',
    (name, upper, outline) => `${name},0,${upper},"POLYGON((${outline.map((corner) => corner.join(' '))}))"`,
    '\n',
    '\n',
  ],
};

/** Longitude, latitude and height, packed. */
export function points(count, width, [bottom, top] = [60, 260]) {
  const packed = new Float64Array(3 * count);
  for (let i = 0; i < count; i++)
    packed.set([...at(...spot(i, width, 6)), bottom + (top - bottom) * noise(i, 9)], 3 * i);
  return packed;
}

export const positionsOf = (packed) => listOf(packed.length / 3, (i) => [...packed.subarray(3 * i, 3 * i + 3)]);

/** A spiral with legs of some 40 m, which climbs and falls. */
export function flight(waypoints, reference = 'ground') {
  const positions = listOf(waypoints, (i) => {
    const [angle, reach] = [Math.sqrt(3 * i + 9), 27 * Math.sqrt(3 * i + 9)];
    const height = (reference === 'ground' ? 50 : 190) + 15 * Math.sin(i / 9);
    return [...at(reach * Math.cos(angle), reach * Math.sin(angle)), height];
  });
  const times = listOf(waypoints, (i) => new Date(START + 5000 * i));
  return { positions, reference, times, horizontalMargin: 8, verticalMargin: 5, timeMargin: 5 };
}

/** A band of triangles. */
export const mesh = (vertices) => ({
  positions: new Float32Array(3 * vertices).map((_, i) => noise(i, 10)),
  indices: new Uint32Array(3 * (vertices - 2)).map((_, i) => Math.floor(i / 3) + (i % 3)),
});

export function glb(vertices) {
  const { positions, indices } = mesh(vertices);
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: vertices },
      { bufferView: 0, componentType: 5125, type: 'SCALAR', count: indices.length, byteOffset: positions.byteLength },
    ],
    bufferViews: [{ buffer: 0, byteLength: positions.byteLength + indices.byteLength }],
    buffers: [{ byteLength: positions.byteLength + indices.byteLength }],
  }).padEnd(1024);
  const size = positions.byteLength + indices.byteLength;
  const [head, between] = [Uint32Array.of(2, 28 + json.length + size, json.length), Uint32Array.of(size)];
  return new Blob(['glTF', head, 'JSON', json, between, 'BIN\0', positions, indices]);
}

/** From above the middle. */
export function camera(height) {
  const [lon, lat] = MIDDLE.map((degrees) => (degrees * Math.PI) / 180);
  const up = [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
  const position = up.map((part, axis) => part * (height + (axis < 2 ? 6_384_496 : 6_341_756)));
  return { position, direction: up.map((part) => -part), up: [0, 0, 1], width: 1200, height: 800, fovY: 1 };
}
