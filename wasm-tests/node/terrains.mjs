// Made-up ground, and ways to watch what is asked of it.

export const METRES_PER_DEGREE = 111_000;

/** A model of the ground from a function of longitude and latitude. */
export const modelOf = (heightAt) => (lonLat) => {
  const heights = new Float64Array(lonLat.length / 2);
  for (let i = 0; i < heights.length; i++) heights[i] = heightAt(lonLat[2 * i], lonLat[2 * i + 1]);
  return heights;
};

/** The same, answering later. */
export const slowModelOf = (heightAt) => (lonLat) => new Promise(setImmediate).then(() => modelOf(heightAt)(lonLat));

/** Slopes of up to 32°, at 39° north. */
export const hills = (lon, lat) => 400 + 100 * Math.sin(540 * lon) * Math.cos(690 * lat);

/** Three waves of 400 m to 3 km in any direction, whose slopes add up to 32°, at 39° north. */
export function anyHills(random) {
  const waves = Array.from({ length: 3 }, () => {
    const [length, turn] = [400 + 2600 * random.real(0, 1), 2 * Math.PI * random.real(0, 1)];
    const perDegree = (2 * Math.PI * METRES_PER_DEGREE) / length;
    const height = (Math.tan((32 * Math.PI) / 180) / 3) * (length / (2 * Math.PI));
    return [height, perDegree * 0.777 * Math.cos(turn), perDegree * Math.sin(turn), 7 * random.real(0, 1)];
  });
  return (lon, lat) =>
    waves.reduce((sum, [height, east, north, phase]) => sum + height * Math.sin(east * lon + north * lat + phase), 500);
}

export const circle = (lon, lat, radius) => ({ geometry: { type: 'Point', coordinates: [lon, lat] }, radius });

export const BAND = { lower: 0, upper: 120, reference: 'ground' };
