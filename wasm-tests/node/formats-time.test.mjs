import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { loadGrid } from '../../dist/index.js';
import { rectangle, refusal } from './support.mjs';

const grid = await loadGrid({ threads: 1 });
after(() => grid.destroy());

const BEIJING = [116.4, 39.9];

/** Loads a circle, and returns the test of whether it is active. */
async function activityOf(properties, coordinates = BEIJING) {
  const airspace = grid.createAirspace();
  const geometry = { type: 'Point', coordinates };
  await airspace.load({
    type: 'Feature',
    geometry,
    properties: { lower: 0, upper: 120, reference: 'ellipsoid', radius: 100, ...properties },
  });
  return (time) => airspace.zonesAt(coordinates, { time }).length > 0;
}
const scheduled = (item, place) => activityOf({ limitedApplicability: [{ schedule: [item] }] }, place);

/** Degrees, by the low-precision formulas of the Astronomical Almanac. */
function sunElevation([lon, lat], time) {
  const rad = Math.PI / 180;
  const days = (time - Date.UTC(2000, 0, 1, 12)) / 864e5;
  const anomaly = (357.528 + 0.9856003 * days) * rad;
  const longitude = (280.46 + 0.9856474 * days + 1.915 * Math.sin(anomaly) + 0.02 * Math.sin(2 * anomaly)) * rad;
  const declination = Math.asin(Math.sin(23.439 * rad) * Math.sin(longitude));
  const ascension = Math.atan2(Math.cos(23.439 * rad) * Math.sin(longitude), Math.cos(longitude));
  const hour = (280.46061837 + 360.98564736629 * days + lon) * rad - ascension;
  const sine =
    Math.sin(lat * rad) * Math.sin(declination) + Math.cos(lat * rad) * Math.cos(declination) * Math.cos(hour);
  return Math.asin(sine) / rad;
}

test('daylight hours belong to the local day', async () => {
  const isActive = await scheduled({ day: ['MON'], startEvent: 'SR', endEvent: 'SS' });
  const times = ['20T12:00', '21T02:00', '21T06:30', '21T19:40', '21T23:00', '22T06:30'];
  assert.deepEqual(
    times.map((time) => isActive(`2027-06-${time}+08:00`)),
    [false, false, true, true, false, false],
  );
});

test('days and nights are never too short, at any place or season', async () => {
  // With their UTC offsets. Apia and Kiritimati keep the date of Asia, and Attu that of America.
  const places = [[...BEIJING, 8], [76, 39.5, 8], [-122, 47.6, -8], [18.9, 69.6, 1], [174.8, -41.3, 12], [-171.8, -13.8, 13], [-157.4, 1.9, 14], [173.2, 52.9, -10], [-157.9, 21.3, -10]]; // prettier-ignore
  for (const [lon, lat, offset] of places) {
    const byDay = await scheduled({ day: ['MON'], startEvent: 'BMCT', endEvent: 'EECT' }, [lon, lat]);
    const byNight = await scheduled({ day: ['MON'], startEvent: 'SS', endEvent: 'SR' }, [lon, lat]);
    const allDay = await scheduled({ day: ['MON'] }, [lon, lat]);
    for (let week = 0; week < 52; week += 2) {
      const monday = Date.UTC(2027, 0, 4 + 7 * week, -offset);
      for (let hour = 0; hour < 24; hour += 0.25) {
        const [time, later] = [hour, hour + 12].map((hours) => new Date(monday + hours * 36e5));
        const at = `${lon}, ${lat}, ${time.toISOString()}`;
        assert.ok(allDay(time), at);
        // After midnight, the light may still be that of Sunday evening.
        if (hour > 1 && sunElevation([lon, lat], time) > -6) assert.ok(byDay(time), at);
        if (hour > 2 && hour < 22 && sunElevation([lon, lat], later) < -0.833) assert.ok(byNight(later), at);
      }
    }
  }
});

test('a time on the clock beside an event is on the local day too', async () => {
  const isActive = await scheduled({ day: ['MON'], startTime: '23:00Z', endEvent: 'SS' });
  assert.ok(isActive('2027-06-21T07:30+08:00') && isActive('2027-06-22T07:30+08:00'));
  assert.ok(!isActive('2027-06-21T06:30+08:00') && !isActive('2027-06-23T12:00+08:00'));
});

test('hours that end at 23:59 run to midnight', async () => {
  for (const endTime of ['23:59Z', '23:59:00.00Z', '23:59:59Z', '07:59+08:00']) {
    const isActive = await scheduled({ day: ['MON'], startTime: '00:00Z', endTime });
    assert.ok(isActive('2027-06-21T23:59:30Z') && isActive('2027-06-21T23:59:59.500Z'), endTime);
    assert.ok(!isActive('2027-06-22T00:00:01Z'), endTime);
  }
  assert.ok((await activityOf({ windows: [[null, '2027-06-21T23:59+08:00']] }))('2027-06-21T23:59:30+08:00'));
});

test('a file and a call read a time alike', async () => {
  for (const start of ['2027-03-01 08:00 +08:00', '2027-03-01t00:00z', '2027-03-01T05:30:00.0+0530']) {
    const isActive = await activityOf({ windows: [[start, null]] });
    assert.ok(isActive(start) && !isActive('2027-02-28T23:59:59Z'), start);
  }
  await assert.rejects(activityOf({ windows: [['2027-03-01 08:00', null]] }), refusal('invalid-time', /UTC offset/));
});

test('a property named windows that holds something else sets no times', async () => {
  for (const windows of [[['04-15', '07-31']], '[["04-15","07-31"]]', 12, 'double glazed', [[8, 17]]]) {
    assert.ok((await activityOf({ windows }))('2027-01-01T00:00Z'));
  }
});

test('the hours of a keep-in zone end when they say', async () => {
  const schedule = [{ startTime: '00:00Z', endTime: '23:59Z' }];
  const isActive = await activityOf({ role: 'keep-in', applicability: [{ schedule }] });
  assert.ok(isActive('2027-06-21T23:58:30Z') && !isActive('2027-06-21T23:59:30Z'));
});

test('daylight hours find the place of a polygon in a file of text', async () => {
  const airspace = grid.createAirspace();
  const limitedApplicability = [{ schedule: [{ day: ['MON'], startEvent: 'SR', endEvent: 'SS' }] }];
  const properties = { lower: 0, upper: 120, reference: 'ellipsoid', limitedApplicability };
  const features = [{ type: 'Feature', properties, geometry: rectangle(116, 39, 117, 40) }];
  await airspace.load(JSON.stringify({ type: 'FeatureCollection', features }));
  const times = ['2027-06-21T06:30+08:00', '2027-06-21T23:00+08:00'];
  assert.deepEqual(times.map((time) => airspace.zonesAt(BEIJING, { time }).length), [1, 0]); // prettier-ignore
});
