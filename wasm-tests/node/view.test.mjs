import assert from 'node:assert/strict';
import { it } from 'node:test';
import { block, cameraAt, onBothBuilds, refusal, sample, settle } from './support.mjs';

const above = (height) => cameraAt([117.00126, 39.00126, height]);

await onBothBuilds((grid) => {
  async function viewOfBlock(options, zone) {
    const airspace = grid.createAirspace();
    await airspace.add({ ...block, id: 'block', ...zone });
    return [airspace.createView(options), airspace];
  }

  it('shows a zone on the first frame, and then refines it', async () => {
    const [view] = await viewOfBlock({ style: 'cells' });
    const camera = above(500);
    const first = view.update(camera);
    assert.equal(first.settled, false);
    assert.deepEqual(first.tiles[0].zones, [{ id: 'block', count: 1 }]);
    for (const { offset, origin } of (await settle(view, camera)).tiles) {
      assert.deepEqual(
        offset,
        origin.map((value, i) => value - camera.position[i]),
      );
    }
    assert.deepEqual(view.stats.activeCellsByLevel, { 7: 36 * 36 * 16 });
  });

  it('draws all 71 million cells of the six zones as a few thousand faces', async () => {
    const airspace = grid.createAirspace();
    await airspace.load(sample);
    const view = airspace.createView({ lod: { distances: { 7: 1e6 } } });
    const { tiles } = await settle(view, cameraAt([117.14, 39.12, 30_000]));
    assert.ok(
      tiles.every((tile) => tile.kind === 'faces' && tile.level === 7 && tile.lattice.length === 8 * tile.count),
    );
    assert.equal(new Set(tiles.flatMap(({ zones }) => zones.map(({ id }) => id))).size, 6);
    assert.ok(view.stats.activeCells <= 30_000 && tiles.length <= 150, JSON.stringify(view.stats));
  });

  it('lets two views of one airspace choose on their own', async () => {
    const [near, airspace] = await viewOfBlock({ style: 'cells' });
    const far = airspace.createView({ style: 'cells' });
    const frames = [await settle(near, above(500)), await settle(far, above(4000))];
    assert.deepEqual(
      frames.map(({ tiles }) => tiles[0].level),
      [7, 6],
    );
  });

  it('changes options within a group, and none if one is bad', async () => {
    const [view] = await viewOfBlock({ style: 'cells', budget: { cells: 100 } });
    view.setOptions({ budget: { queue: 4 } });
    const refused = [
      [{ style: 'wire' }, 'invalid-option', /"wire"/],
      [{ budget: { cells: 1e6 }, level: 12 }, 'invalid-level', /12/],
      [{ budget: { cells: -1 } }, 'invalid-option', /budget\.cells is -1/],
      [{ lod: { cellSize: NaN } }, 'invalid-option', /lod\.cellSize is NaN/],
      [{ lod: { distances: { 0: 5 } } }, 'invalid-level', /0/],
      [{ cache: 5 }, 'invalid-option', /cache is 5/],
      [{ levle: 6 }, 'invalid-option', /"levle"/],
      [{ lod: { cellsize: 1 } }, 'invalid-option', /lod cannot have "cellsize"/],
      [{ budget: { tiles: 1 } }, 'invalid-option', /budget cannot have "tiles"/],
      [{ cache: { byLevel: { 7: { cell: 1 } } } }, 'invalid-option', /cache\.byLevel\.7 cannot have "cell"/],
      [{ deferWhileMoving: { idle: 1 } }, 'invalid-option', /"idle"/],
      [{ time: '2027-01-01' }, 'invalid-time', /ambiguous/],
      [{ highlight: 'N50J' }, 'invalid-code', /2D/],
    ];
    for (const [options, ...expected] of refused) assert.throws(() => view.setOptions(options), refusal(...expected));
    await settle(view, above(500));
    assert.ok(view.stats.activeCells <= 100);
    view.setOptions({ budget: undefined });
    await settle(view, above(500));
    assert.equal(view.stats.activeCells, 36 * 36 * 16);
    assert.throws(() => view.update({ ...above(500), fovY: undefined }), refusal('invalid-camera', /fovY/));
    assert.throws(() => view.update({ ...above(500), position: [NaN, 0, 0] }), refusal('invalid-camera', /NaN/));
  });

  it('recolours the same tiles, and releases them when the zone goes', async () => {
    const [view, airspace] = await viewOfBlock();
    const keys = (await settle(view, above(500))).tiles.map(({ key }) => key);
    await airspace.update('block', { color: 'lime' });
    for (const tile of view.update(above(500)).tiles) {
      assert.deepEqual([keys.includes(tile.key), tile.colorVersion, ...tile.colors.slice(-4)], [true, 1, 0, 1, 0, 1]);
    }
    airspace.remove('block');
    const { tiles, released } = view.update(above(500));
    assert.ok(tiles.length === 0 && keys.every((key) => released.includes(key)));
  });

  it('shows a zone only in its weekly hours', async () => {
    const weekly = [{ days: ['SAT'], start: '22:00+08:00', end: '02:00+08:00' }];
    const [view] = await viewOfBlock({}, { active: [{ start: '2027-01-01T00:00Z', weekly }] });
    const times = [
      '2026-12-26T15:00Z',
      '2027-01-02T13:59Z',
      '2027-01-02T14:00Z',
      '2027-01-03T01:59+08:00',
      '2027-01-03T15:00Z',
    ];
    const shown = times.map((time) => (view.setOptions({ time }), view.update(above(500)).tiles.length > 0));
    assert.deepEqual(shown, [false, false, true, true, false]);
  });

  it('picks the first cell along a ray, and marks it', async () => {
    for (const style of ['cells', 'shell']) {
      const [view] = await viewOfBlock({ style });
      const camera = above(500);
      await settle(view, camera);
      const ray = { origin: camera.position, direction: camera.direction };
      const cell = view.pick(ray);
      assert.deepEqual(cell, { ...grid.decode(grid.encode([117.00126, 39.00126, 119], 7)), zoneId: 'block' });
      assert.equal(view.pick({ ...ray, direction: camera.position }), undefined);
      assert.equal(view.pick({ ...ray, length: 300 }), undefined);
      view.setOptions({ highlight: cell.code });
      assert.deepEqual(
        view.update(camera).highlights.map(({ count, level }) => [count, level]),
        [[1, 7]],
      );
    }
  });
});
