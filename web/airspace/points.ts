import type { Airspace } from './airspace.js';
import type { Position } from '../api/cells.js';
import type { PointOptions } from '../api/zones.js';
import { checkedLevel, checkPosition, checkQuery } from '../check.js';
import { toMilliseconds } from './time.js';

export function zonesAt({ engine, native, store }: Airspace, position: Position, options: PointOptions): string[] {
  checkPosition(position);
  checkQuery(options);
  const { 0: lon, 1: lat, 2: height } = position;
  const { level, time, filter } = options;
  const handles = engine.native.zonesAt(
    native,
    lon,
    lat,
    height !== undefined,
    height ?? 0,
    level != null,
    checkedLevel(level ?? 0),
    time == null ? NaN : toMilliseconds(time, 'time'),
  );
  const zones = handles?.map((handle) => store.byHandle(handle).zone) ?? [];
  return (filter ? zones.filter((zone) => filter(zone)) : zones).map((zone) => zone.id);
}
