// A combination gets ready for a large load ahead of its commit. It must end as one made afterwards would.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { Random } from './random.mjs';
import { assertLeaksNothing, onBothBuilds, rectangle, refusal } from './support.mjs';

const [SIDE, SIZE] = [80, 0.001];
const LIMITS = { lower: 0, upper: 100, reference: 'ellipsoid' };

function squareAt(place) {
  const [west, south] = [(place % SIDE) * SIZE, Math.floor(place / SIDE) * SIZE];
  return rectangle(west, south, west + 0.8 * SIZE, south + 0.8 * SIZE);
}

/** `buildings` has the place of each, or nothing for one that is gone. */
function townOf(buildings, propertiesOf = () => ({})) {
  const featureOf = (place, i) => ({
    type: 'Feature',
    id: `b${i}`,
    properties: { ...LIMITS, ...propertiesOf(i) },
    geometry: squareAt(place),
  });
  return { features: buildings.flatMap((place, i) => (place === undefined ? [] : featureOf(place, i))) };
}

const inOrder = Array.from({ length: SIDE * SIDE }, (_, i) => i);
const centreOf = (place) => [((place % SIDE) + 0.4) * SIZE, (Math.floor(place / SIDE) + 0.4) * SIZE, 50];
const closedPlaces = (airspace, id, options) =>
  inOrder.filter((place) => !airspace.zonesAt(centreOf(place), options).includes(id));
const sorted = (buildings) => [...new Set(buildings)].filter((place) => place !== undefined).sort((a, b) => a - b);

await onBothBuilds((grid) => {
  async function freeOverTown() {
    const airspace = grid.createAirspace();
    const { added } = await airspace.load(townOf(inOrder), { group: 'town' });
    await airspace.add({ ...LIMITS, id: 'permit', role: 'keep-in', geometry: rectangle(-0.01, -0.01, 0.09, 0.09) });
    await airspace.addCombined({ id: 'free', include: ['permit'], exclude: added });
    await airspace.addCombined({ id: 'outer', include: ['free'] });
    return airspace;
  }

  it('follows members that stay, move, go and come back, within the step of the load', async () => {
    const [airspace, random] = [await freeOverTown(), new Random(1)];
    let heard;
    airspace.onChange(({ changed }) => (heard = { changed, closed: closedPlaces(airspace, 'outer') }));
    const anyPlace = () => Math.floor(random.real(0, SIDE * SIDE));
    const shuffled = (stay, move) =>
      inOrder.map((place) => (random.real(0, 1) < stay ? place : random.real(0, 1) < move ? anyPlace() : undefined));
    for (const buildings of [shuffled(0.5, 0.5), shuffled(0, 1), shuffled(0, 0), shuffled(0.9, 0)]) {
      await airspace.load(townOf(buildings), { group: 'town' });
      assert.deepEqual(heard.closed, sorted(buildings));
      assert.deepEqual(heard.changed.slice(-2), ['free', 'outer']);
    }
    airspace.destroy();
  });

  it('is left alone by a load that changes no shape, and takes the hours that one brings', async () => {
    const airspace = await freeOverTown();
    const at = '2027-03-01T12:00Z';
    await airspace.addCombined({ id: 'noon', include: ['permit'], exclude: inOrder.map((i) => `b${i}`), time: at });
    const before = airspace.get('free');
    await airspace.load(townOf(inOrder), { group: 'town' });
    assert.equal(airspace.get('free'), before);
    const over = { windows: [['2027-01-01T00:00Z', '2027-01-02T00:00Z']] };
    await airspace.load(
      townOf(inOrder, (i) => (i % 2 ? over : {})),
      { group: 'town' },
    );
    assert.deepEqual(
      closedPlaces(airspace, 'noon'),
      inOrder.filter((i) => i % 2 === 0),
    );
    airspace.destroy();
  });

  it('lets in a large load whose ids are taken, and keeps its own members', async () => {
    const airspace = await freeOverTown();
    const { added } = await airspace.load(townOf(inOrder.map(() => 0)));
    assert.deepEqual(
      added,
      inOrder.map((i) => `b${i}-2`),
    );
    assert.deepEqual(closedPlaces(airspace, 'free'), inOrder);
    airspace.destroy();
  });

  it('keeps the changes that other members get meanwhile', async () => {
    const airspace = await freeOverTown();
    const buildings = inOrder.map((place) => (place % 3 ? undefined : place));
    let [isLoaded, top] = [false, 100];
    airspace.onChange(({ removed }) => (isLoaded ||= removed.length > 0));
    const loading = airspace.load(townOf(buildings), { group: 'town' });
    for (; !isLoaded; await nextTask()) await airspace.update('permit', { upper: ++top });
    await loading;
    assert.deepEqual(closedPlaces(airspace, 'free'), sorted(buildings));
    assert.deepEqual(
      [top - 0.5, top + 0.5].map((height) => airspace.zonesAt([0, 0, height]).includes('free')),
      [true, false],
    );
    airspace.destroy();
  });

  it('passes on a change that a saved combination hears of only through the one around it', async () => {
    const moving = (step) => ({ geometry: rectangle(-1, step, -0.9, step + 0.1) });
    const airspace = grid.createAirspace();
    const { added } = await airspace.load(townOf(inOrder.slice(0, 1500)), { group: 'town' });
    await airspace.add({ ...LIMITS, ...moving(0), id: 'unsaved' });
    await airspace.addCombined({ id: 'inner', include: ['unsaved', ...added] });
    airspace.remove('unsaved');
    const file = await airspace.export('geojson');

    const restored = grid.createAirspace();
    await restored.add({ ...LIMITS, ...moving(0), id: 'unsaved' });
    await restored.load(file, { group: 'saved' });
    await restored.addCombined({ id: 'outer', include: ['inner'] });
    let [isLoaded, step] = [false, 0];
    restored.onChange(({ changed }) => (isLoaded ||= changed.includes('b0')));
    const loading = restored.load(file, { group: 'saved' });
    for (; !isLoaded; await nextTask()) await restored.update('unsaved', moving((step = (step + 1) % 80)));
    await loading;
    assert.deepEqual(restored.zonesAt([-0.95, step + 0.05, 50]), ['unsaved', 'inner', 'outer']);
    for (const each of [airspace, restored]) each.destroy();
  });

  async function abortEverLater() {
    const airspace = await freeOverTown();
    const file = townOf(inOrder.map((place) => (place % 2 ? place : undefined)));
    let expected = inOrder;
    for (let tasks = 0; expected === inOrder; tasks++) {
      const controller = new AbortController();
      const loading = airspace.load(file, { group: 'town', signal: controller.signal }).then(
        () => (expected = inOrder.filter((place) => place % 2)),
        (error) => refusal('aborted')(error),
      );
      for (let i = 0; i < tasks; i++) await nextTask();
      controller.abort();
      await loading;
      assert.deepEqual(closedPlaces(airspace, 'free'), expected);
    }
    airspace.destroy();
  }

  it('stays as it is if the load is given up, whenever that is, and leaks nothing', () =>
    assertLeaksNothing(grid, abortEverLater));
});
