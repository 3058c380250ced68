import { inPage } from './lib/in-page.mjs';
import { asCount, asMemory, quantile, rowOf } from './lib/measure.mjs';

export default async function () {
  const { stats, rounds } = await inPage('cesium-page', 'frameTimes', 5);
  const builds = [];
  while (builds.length < 5)
    builds.push([await inPage('cesium-page', 'bringIn', 'ours'), await inPage('cesium-page', 'bringIn', "Cesium's")]);
  const costs = (key) => builds.map((pair) => pair.map((side) => side[key]));
  const flights = (await inPage('cesium-page', 'flights', 3)).map(({ times, baseline }) => [
    quantile(times, 0.95),
    baseline,
  ]);
  return [
    rowOf('Main-thread time to get 131,072 boxes into Cesium', 'a `Primitive`', costs('time'), { target: 50 }),
    rowOf('… peak memory, JavaScript and WASM', 'a `Primitive`', costs('peak'), { target: 10, show: asMemory }),
    rowOf(
      'Our part of a frame in a flight into zone A, uploads included, 95th percentile',
      'plain JavaScript generating 150,000 cells',
      flights,
      { target: 1 },
    ),
    rowOf(
      'A frame of the six zones as a shell, all at level 7',
      'of 19,440 boxes',
      rounds.map((times) => times.slice(0, 2)),
      { target: 1 },
    ),
    {
      work: '… faces (at most 30,000) and tiles (at most 150)',
      ours: `${asCount(stats.activeCells)}, ${stats.activeTiles}`,
    },
    ...[
      ['as a shell, the default', 2, 10],
      ['as boxes', 1, 1],
    ].map(([style, scene, target]) => {
      const frames = rounds.map((times) => [times[scene], times[3]]);
      return rowOf(`A frame of 19,440 cells ${style}`, 'a `Primitive` of outlined boxes', frames, { target });
    }),
  ];
}
