import assert from 'node:assert/strict';
import { it } from 'node:test';
import { allCodes, Random, sampled } from './random.mjs';
import { anyCombination, GROUND_DOUBT, HILLY, outsideCombinedBy } from './scenery.mjs';
import {
  assertLeaksNothing,
  block,
  cameraAt,
  onBothBuilds,
  rectangle,
  refusal,
  settle,
  toEarthFixed,
} from './support.mjs';

const OPPOSITE = {
  overlap: 'inside',
  center: 'center',
  inside: 'overlap',
  'keep-in': 'keep-out',
  'keep-out': 'keep-in',
};
/** Its sides are lines of level 7, a third of the way in. */
const core = {
  ...block,
  geometry: rectangle(117 + 3 / 3600, 39 + 3 / 3600, 117 + 6 / 3600, 39 + 6 / 3600),
  lower: -10,
  upper: 200,
};
const inCore = [117.00125, 39.00125];

await onBothBuilds((grid) => {
  const seed = grid.threading.length;

  it('has the cells of its members, combined, and errs by its role', async () => {
    const random = new Random(seed);
    for (let round = 0; round < 8; round++) {
      const airspace = grid.createAirspace(HILLY);
      const [centre, role] = [random.place(), round % 2 ? 'keep-in' : 'keep-out'];
      const lists = await anyCombination(random, airspace, centre, 90, role);
      assert.equal(airspace.get('all').role, role);
      const [containment, level] = [random.among(['overlap', 'center', 'inside']), random.among([6, 7, 7])];
      const alone = grid.createAirspace(HILLY);
      const cellsOf = async (zones, containment, part = role) => {
        const ids = await Promise.all(zones.map((zone) => alone.add({ ...zone, role: part })));
        return new Set((await Promise.all(ids.map((id) => allCodes(alone, id, level, { containment })))).flat());
      };
      const [within, excluded] = [
        lists.within && (await cellsOf(lists.within, containment)),
        await cellsOf(lists.exclude, OPPOSITE[containment], OPPOSITE[role]),
      ];
      const expected = [...(await cellsOf(lists.include, containment))].filter(
        (code) => (within?.has(code) ?? true) && !excluded.has(code),
      );
      assert.deepEqual((await allCodes(airspace, 'all', level, { containment })).sort(), expected.sort());
      assert.equal(await airspace.count('all', level, { containment }), expected.length);
      assert.deepEqual(
        (await allCodes(airspace, 'all', level, { containment, compact: true })).sort(),
        grid.compact(expected),
      );
      const own = { containment: role === 'keep-in' ? 'inside' : 'overlap' };
      assert.equal(await airspace.count('all', 7), await airspace.count('all', 7, own));

      for (let i = 0; i < 300; i++) {
        const position = [...random.near(centre, 150), random.real(-40, 100)];
        const [outside, isIn] = [outsideCombinedBy(lists, position), airspace.zonesAt(position).includes('all')];
        const isSafeSide = isIn === (role === 'keep-out');
        if (isIn !== outside <= 0) assert.ok(isSafeSide && Math.abs(outside) < GROUND_DOUBT, `${position}: ${outside}`);
        if (isIn) assert.ok(airspace.zonesAt(position.slice(0, 2)).includes('all'));
      }

      const route = {
        positions: [0, 1].map(() => [...random.near(centre, 150), random.real(15, 70)]),
        reference: 'ellipsoid',
      };
      const conflicts = (await airspace.checkRoute(route, { filter: ({ id }) => id === 'all' })).filter(
        ({ kind }) => kind !== 'ground',
      );
      for (const { position, distance } of sampled(route, 100)) {
        const clear = outsideCombinedBy(lists, position) * (role === 'keep-out' ? 1 : -1);
        const isReported = conflicts.some(
          ({ entry, exit }) => entry.distance <= distance + 1e-6 && distance <= exit.distance + 1e-6,
        );
        if (clear < 0 || clear > 2 * GROUND_DOUBT)
          assert.equal(isReported, clear < 0, `${round}: ${position}: ${clear}`);
      }
      const byCells = await airspace.checkRoute(route, { level, filter: ({ id }) => id === 'all' });
      for (const { position, distance } of role === 'keep-out' ? sampled(route, 100) : []) {
        const isReported = byCells.some(
          ({ kind, entry, exit }) =>
            kind === 'enters' && entry.distance <= distance + 1e-6 && distance <= exit.distance + 1e-6,
        );
        assert.equal(isReported, airspace.zonesAt(position, { level }).includes('all'));
      }
      for (const each of [airspace, alone]) each.destroy();
    }
  });

  it('follows its members by their ids, through other combinations, within the same step', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'permitted', ...block, upper: 124, role: 'keep-in' });
    await airspace.add({ id: 'notice', ...core });
    await airspace.addCombined({ id: 'closed', include: ['notice'] });
    await airspace.addCombined({ id: 'free', include: ['permitted'], exclude: ['closed'] });
    const columns = async () => (await airspace.count('free', 7)) / 16;
    assert.equal(await columns(), 36 ** 2 - 12 ** 2);

    const heard = [];
    airspace.onChange(({ changed }) => heard.push(changed.toSorted()));
    airspace.remove('notice');
    assert.deepEqual(airspace.zonesAt([...inCore, 50]), ['permitted', 'free']);
    await airspace.add({ id: 'notice', ...core, geometry: block.geometry });
    assert.equal(await columns(), 0);
    await airspace.update('notice', { color: 'blue' });
    await airspace.update('free', { color: 'green' });
    await airspace.update('notice', { geometry: core.geometry });
    assert.deepEqual(heard, [
      ['closed', 'free'],
      ['closed', 'free'],
      ['notice'],
      ['free'],
      ['closed', 'free', 'notice'],
    ]);
    assert.equal(await columns(), 36 ** 2 - 12 ** 2);

    await airspace.update('permitted', { role: 'keep-out' });
    assert.equal(airspace.get('free').role, 'keep-out');
    await airspace.update('permitted', { role: 'keep-in' });
    airspace.remove('permitted');
    const { role, include, exclude } = airspace.get('free');
    assert.deepEqual([role, include, exclude, await columns()], ['keep-in', ['permitted'], ['closed'], 0]);
  });

  it('counts only the members that are active at its time', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'block', ...block });
    await airspace.add({ id: 'notice', ...core, active: [{ start: '2027-03-01T09:00Z', end: '2027-03-01T10:00Z' }] });
    const id = await airspace.addCombined({ include: ['block'], exclude: ['notice'], time: '2027-03-01T08:00Z' });
    const isIn = () => airspace.zonesAt([...inCore, 50]).includes(id);
    assert.equal(isIn(), true);
    await airspace.update(id, { time: '2027-03-01T09:30Z' });
    assert.equal(isIn(), false);
    await airspace.update('notice', { active: [{ start: '2027-03-02T09:00Z' }] });
    assert.equal(isIn(), true);
  });

  it('keeps the faces of what it excludes, and lets unlimited zones go on above the ceiling', async () => {
    const airspace = grid.createAirspace({ ceiling: 60 });
    await airspace.add({ id: 'block', ...block });
    await airspace.add({ id: 'low', ...core, lower: 0, upper: 40 });
    await airspace.add({ id: 'same', ...core, lower: 0, upper: 120 });
    await airspace.add({ id: 'endless', ...core, upper: Infinity });
    const less = (id) => airspace.addCombined({ include: ['block'], exclude: [id] });
    const [low, same, endless] = [await less('low'), await less('same'), await less('endless')];
    const at = (...height) => airspace.zonesAt([...inCore, ...height], { filter: (zone) => zone.include });
    assert.deepEqual([at(39), at(40), at(120), at()], [[], [low], [low], [low]]);
    assert.ok(airspace.zonesAt([117 + 3 / 3600, 39.00125, 50]).includes(same));
    assert.equal(await airspace.count(endless, 7), (36 ** 2 - 12 ** 2) * 16);
  });

  it('lets a flight along a lane that it excludes', async () => {
    const airspace = grid.createAirspace();
    const along = (height, margin) => ({
      positions: [116.999, 117.004].map((lon) => [lon, 39.001, height]),
      reference: 'ellipsoid',
      horizontalMargin: margin,
      verticalMargin: margin,
    });
    const id = await airspace.addCombined({
      include: [await airspace.add(block)],
      exclude: [await airspace.addRoute(along(50, 10))],
    });
    const conflictsOf = async (route) =>
      (await airspace.checkRoute(route, { filter: (zone) => zone.id === id })).length;
    assert.deepEqual([await conflictsOf(along(50, 7)), await conflictsOf(along(53.1, 7))], [0, 1]);
  });

  it('is drawn and picked, in both styles', async () => {
    const airspace = grid.createAirspace(HILLY);
    await airspace.add({ id: 'block', ...block, reference: 'ground' });
    await airspace.add({ id: 'core', ...core, lower: -50 });
    await airspace.addCombined({ id: 'ring', include: ['block'], exclude: ['core'] });
    for (const id of ['block', 'core']) await airspace.update(id, { visible: false });
    for (const style of ['cells', 'shell']) {
      const view = airspace.createView({ style });
      await settle(view, cameraAt([...inCore, 500]));
      const pickAt = (place) => {
        const origin = toEarthFixed([...place, 400]);
        return view.pick({ origin, direction: toEarthFixed([...place, 0]).map((value, i) => value - origin[i]) })
          ?.zoneId;
      };
      assert.deepEqual([pickAt(inCore), pickAt([117.0004, 39.0004])], [undefined, 'ring']);
      if (style === 'cells') assert.deepEqual(view.stats.activeCellsByLevel, { 7: await airspace.count('ring', 7) });
    }
  });

  it('is drawn by its own cells among hundreds of members, nested or not', async () => {
    const random = new Random(seed);
    const airspace = grid.createAirspace(HILLY);
    const centre = [180, 39];
    const ids = [];
    while (ids.length < 600) {
      const zone = {
        ...random.zone(random.near(centre, 400), ids.length % 100 ? 5 : 150),
        reference: ids.length % 50 ? 'ellipsoid' : 'ground',
      };
      ids.push(await airspace.add(zone));
    }
    const exclude = [...ids.slice(300), await airspace.addCombined({ include: ids.slice(0, 300) })];
    for (const role of ['keep-in', 'keep-out']) {
      const include = [await airspace.add({ ...random.zone(centre, 400), lower: 0, upper: 200, role })];
      const id = await airspace.addCombined({ include, exclude });
      const view = airspace.createView({ style: 'cells', level: 6, filter: (zone) => zone.id === id });
      await settle(view, { ...cameraAt([...centre, 1000]), width: 4000, height: 4000 });
      assert.deepEqual(view.stats.activeCellsByLevel, { 6: await airspace.count(id, 6) });
    }
    airspace.destroy();
  });

  it('refuses what makes no zone, and keeps no memory', async () => {
    const airspace = grid.createAirspace();
    await airspace.add({ id: 'block', ...block });
    await airspace.addCombined({ id: 'a', include: ['block'] });
    await airspace.addCombined({ id: 'b', include: ['a'] });
    const refusals = async () => {
      for (const [input, code, message] of [
        [{}, 'invalid-option', /include is undefined/],
        [{ include: [] }, 'invalid-option', /one id or more/],
        [{ include: ['block'], exclude: ['blok'] }, 'unknown-zone', /blok/],
        [{ include: ['block'], excludes: ['a'] }, 'invalid-option', /excludes/],
        [{ include: ['block'], role: 'keep-in' }, 'invalid-option', /all that it includes/],
        [{ include: ['block'], time: '2027-03-01T09:00' }, 'invalid-time'],
      ]) {
        await assert.rejects(airspace.addCombined(input), refusal(code, message));
      }
      await assert.rejects(airspace.update('a', { exclude: ['b'] }), refusal('invalid-option', /member of itself/));
      await assert.rejects(airspace.update('a', { upper: 5 }), refusal('invalid-option', /no upper/));
    };
    await assertLeaksNothing(grid, async () => {
      for (let i = 0; i < 50; i++) await refusals();
    });
    assert.equal(await airspace.count('b', 7), 36 * 36 * 16);
  });
});
