/* global grid */
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { openStage } from './support.mjs';

const stage = await openStage();
after(() => stage.close());

it('a page writes and reads every kind of file, and Cesium opens the KML', async () => {
  const counts = await stage.run(async () => {
    const { fill, newAirspace } = await import('/wasm-tests/fixtures/formats/every-zone.mjs');
    const airspace = await fill(newAirspace(grid), grid);
    const { route } = airspace.get('flight');
    const found = [];
    for (const format of ['wpml', 'qgc', 'kml', 'geojson']) {
      found.push((await airspace.readRoutes(await airspace.writeRoute(route, format)))[0].positions.length);
    }
    found.push((await newAirspace(grid).load(await airspace.export('geojson'))).added.length);
    const source = await Cesium.KmlDataSource.load(
      await airspace.export('kml', { filter: ({ id }) => id === 'circle' }),
    );
    const [{ name, polygon }] = source.entities.values;
    return [...found, name, polygon.hierarchy.getValue().positions.length];
  });
  assert.deepEqual(counts, [3, 3, 3, 3, 10, '<b>机场</b> & "1" ]]>', 65]);
});
