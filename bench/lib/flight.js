/**
 * From an overview of the six zones down into zone A, and on through it, with a rest after each leg so that the finest
 * level loads too. Each frame is an eye and a target, as [lon, lat, height].
 */
export function flightIntoZoneA(framesInLeg = 60) {
  const stops = [
    [117.12, 39.0, 12_000],
    [117.115, 39.075, 3000],
    [117.11, 39.096, 900],
    [117.125, 39.098, 500],
    [117.14, 39.1, 500],
  ];
  return stops.slice(1).flatMap((to, leg) =>
    Array.from({ length: 1.5 * framesInLeg }, (_, frame) => {
      const eye = to.map((value, i) => value + (stops[leg][i] - value) * Math.max(1 - frame / framesInLeg, 0));
      return [eye, [eye[0] + 0.004, eye[1] + (eye[2] + 400) / 1e5, 0.2 * eye[2]]];
    }),
  );
}

/** A city display's settings: more cells than the default, and levels by distance. */
export const STRESS_OPTIONS = {
  style: 'cells',
  budget: { cells: 180_000, byLevel: { 7: 120_000 } },
  lod: { distances: { 7: 1500, 6: 6000, 5: 50_000 } },
};
