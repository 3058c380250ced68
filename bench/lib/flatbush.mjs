// What a user would otherwise pick for loading zones and finding those at a point.
import Flatbush from 'flatbush';
import pointInPolygon from 'point-in-polygon-hao';

const polygonsOf = ({ type, coordinates }) => (type === 'Polygon' ? [coordinates] : coordinates);

/** An index of each feature's bounding box. */
export function indexFeatures(features) {
  const index = new Flatbush(features.length);
  for (const { geometry } of features) {
    let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const rings of polygonsOf(geometry)) {
      for (const position of rings[0]) {
        west = Math.min(west, position[0]);
        south = Math.min(south, position[1]);
        east = Math.max(east, position[0]);
        north = Math.max(north, position[1]);
      }
    }
    index.add(west, south, east, north);
  }
  index.finish();
  return index;
}

export function loadWithFlatbush(bytes) {
  const { features } = JSON.parse(new TextDecoder().decode(bytes));
  return { features, index: indexFeatures(features) };
}

/** Returns a function that gives the indexes of the features that hold a position. `limitsOf` takes their properties. */
export function finderOf(features, limitsOf) {
  const index = indexFeatures(features);
  const zones = features.map(({ geometry, properties }) => ({
    polygons: polygonsOf(geometry),
    ...limitsOf(properties),
  }));
  return (position) =>
    index.search(position[0], position[1], position[0], position[1], (i) => {
      const { lower, upper, polygons } = zones[i];
      if (position[2] < lower || position[2] > upper) return false;
      for (const rings of polygons) if (pointInPolygon(position, rings) !== false) return true;
      return false;
    });
}
