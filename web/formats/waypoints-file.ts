// The plain-text list of MAVLink mission items, which Mission Planner saves as .waypoints.

import { GridError, shown } from '../error.js';
import { linesOf } from './text.js';
import type { Work } from './work.js';

export interface MissionItem {
  line: number;
  frame: number;
  command: number;
  /** The four parameters, and then latitude, longitude and altitude. */
  params: number[];
}

export function* parseWaypoints(text: string): Work<MissionItem[]> {
  const items: MissionItem[] = [];
  for (const [content, line] of linesOf(text)) {
    yield;
    if (/^\s*(QGC WPL|#|$)/.test(content)) continue;
    // Computers that write a decimal comma part the cells with tabs.
    const cells = content.trim().split(/\s/.test(content.trim()) ? /,?\s+/ : ',');
    const [, , frame, command, ...params] = cells.map((cell) => Number(cell.replace(',', '.')));
    if (cells.length !== 12 || [frame, command, params[4], params[5]].some(Number.isNaN)) {
      throw new GridError('invalid-file', `Line ${line} is not a mission item of 12 numbers: ${shown(content)}.`, {
        problem: 'broken',
        format: 'waypoints',
        line,
        value: content,
      });
    }
    items.push({ line, frame, command, params: params.slice(0, 7) });
  }
  return items;
}
