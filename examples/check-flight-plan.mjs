// Checks a flight plan against a file of zones, and lists the conflicts.
//
//   node examples/check-flight-plan.mjs [zones.geojson] [plan.json]
//
// The zones may be GeoJSON, ED-269 or ED-318. The plan is a route, as in flight-plan.json. If either has heights above
// the ground, the plan needs a `ground` too, such as { "height": 3, "reference": "msl" }.
// The exit code is 0 if the plan is clear, 1 if it has conflicts, and 2 if it could not be checked.

import { readFile } from 'node:fs/promises';
import { loadGrid } from 'beidou-grid-wasm';

const [
  zonesFile = new URL('tianjin-six.geojson', import.meta.url),
  planFile = new URL('flight-plan.json', import.meta.url),
] = process.argv.slice(2);

function describe({ position: [lon, lat], distance, time }) {
  const when = time ? `, at ${time.toISOString()}` : '';
  return `after ${distance.toFixed(1)} m, over ${lon.toFixed(6)}, ${lat.toFixed(6)}${when}`;
}

try {
  const { ground, ...route } = JSON.parse(await readFile(planFile, 'utf8'));
  const grid = await loadGrid();
  const airspace = grid.createAirspace({ ground });
  await airspace.load(await readFile(zonesFile));

  const conflicts = await airspace.checkRoute(route);
  for (const { kind, zoneId, entry, exit } of conflicts) {
    const problem = { leaves: 'Outside the permitted airspace', ground: 'Too near the ground' }[kind];
    console.log(problem ?? `${zoneId}: ${airspace.get(zoneId).name ?? 'unnamed'}`);
    console.log(`  enters ${describe(entry)}`);
    console.log(`  leaves ${describe(exit)}`);
  }
  console.log(`Zones checked: ${airspace.zones.length}. Conflicts: ${conflicts.length}.`);
  process.exitCode = conflicts.length > 0 ? 1 : 0;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
