import type { Zone } from 'beidou-grid-wasm';
import { byId, input } from '../dom.js';
import { settings } from '../settings.js';
import { effect } from '../signal.js';
import { clock } from '../text/format.js';
import type { Workspace } from '../workspace.js';

/** Now, unless all the file's dated windows are over: then the day on which the last of them began. */
function firstTimeFor(zones: readonly Zone[]): Date {
  const windows = zones.flatMap(({ active }) => active ?? []).filter(({ start, end }) => start && end);
  if (windows.length === 0 || windows.some(({ end }) => +new Date(end!) > Date.now())) return new Date();
  return new Date(windows.reduce((last, { start }) => Math.max(last, +new Date(start!)), -Infinity));
}

export function setUpTime({ zones }: Workspace): void {
  const [timed, day, minute] = [input('timed'), input('day'), input('minute')];

  const show = (time: Date) => {
    // To set a field that is being typed in would start it anew.
    if (document.activeElement !== day)
      day.valueAsNumber = Date.UTC(time.getFullYear(), time.getMonth(), time.getDate());
    minute.valueAsNumber = 60 * time.getHours() + time.getMinutes();
  };
  timed.onchange = () => {
    if (!timed.checked) return settings.time.set(undefined);
    show(firstTimeFor(zones()));
    read();
  };
  const read = () => {
    const time = new Date(`${day.value}T00:00`);
    if (!Number.isNaN(time.setMinutes(minute.valueAsNumber))) settings.time.set(time);
  };
  day.oninput = minute.oninput = read;

  effect(() => {
    const time = settings.time();
    timed.checked = time !== undefined;
    byId('clock').hidden = !time;
    if (!time) return;
    show(time);
    byId('time-shown').textContent = clock(time, true);
    minute.setAttribute('aria-valuetext', clock(time));
  });
}
