// A made-up city, for Node and for the page.

/** Metres from one building's middle to the next. */
const PLOT = 38;
const MIDDLE = [117, 39];

const toDegrees = (east, north) => [MIDDLE[0] + east / 86_500, MIDDLE[1] + north / 111_000];

/** The bytes of a GeoJSON file. Buildings are turned, a third are L-shaped, and the few tall ones are near the middle. */
export function city(buildings) {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const side = Math.ceil(Math.sqrt(buildings));
  const features = Array.from({ length: buildings }, (_, i) => {
    const [x, y] = [(i % side) - side / 2, Math.floor(i / side) - side / 2].map((n) => PLOT * (n + 0.2 * random()));
    const [a, b, turn] = [6 + 8 * random(), 6 + 8 * random(), 0.5 + 0.1 * random()];
    // prettier-ignore
    const corners = random() < 1 / 3 ? [[-a, -b], [a, -b], [a, 0], [0, 0], [0, b], [-a, b]] : [[-a, -b], [a, -b], [a, b], [-a, b]];
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const ring = [...corners, corners[0]].map(([u, v]) =>
      toDegrees(x + u * cos - v * sin, y + u * sin + v * cos).map((degrees) => Number(degrees.toFixed(7))),
    );
    const upper = Math.round(8 + 20 * random() + 160 * random() ** 8 * Math.exp(-Math.hypot(x, y) / 2500));
    return {
      type: 'Feature',
      properties: { lower: 0, upper, reference: 'ellipsoid' },
      geometry: { type: 'Polygon', coordinates: [ring] },
    };
  });
  return new TextEncoder().encode(JSON.stringify({ type: 'FeatureCollection', features }));
}

/** An eye and a target, each as [lon, lat, height]: the overview at 0, and a street at 1. */
export function cityCamera(share) {
  const height = 12_000 * (120 / 12_000) ** share;
  return [
    [...toDegrees(0, -height * (0.7 + 2 * share)), height],
    [...MIDDLE, 0],
  ];
}
