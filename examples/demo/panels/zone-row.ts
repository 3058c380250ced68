import type { Airspace, Zone } from 'beidou-grid-wasm';
import { byId, element } from '../dom.js';
import { frameZones } from '../map/camera.js';
import { showFault } from '../notice.js';
import { hiddenZones, setHidden, settings } from '../settings.js';
import { keepDrawing, keepFile } from '../storage.js';
import { hoursOf, limitsOf, nameOf } from '../text/format.js';
import { text } from '../text/index.js';
import { isDrawn, type Workspace } from '../workspace.js';

/** Those of zones that have none of their own. */
const COLORS = { 'keep-out': '#e5484d', 'keep-in': '#30a46c' };

/** One zone in the list: it can be hidden, flown to and removed. */
export class ZoneRow {
  readonly id: string;
  readonly airspace: Airspace;
  readonly item: HTMLElement;
  readonly count = element('span');
  readonly #shown: HTMLInputElement;
  readonly #button: HTMLElement;

  constructor(
    private readonly workspace: Workspace,
    zone: Zone,
  ) {
    const { id, role = 'keep-out' } = zone;
    const name = nameOf(zone);
    this.id = id;
    this.airspace = workspace.source().airspace;

    this.#shown = element('input', { type: 'checkbox', ariaLabel: text().show(name) });
    this.#shown.style.accentColor = zone.color ?? COLORS[role];
    this.#shown.onchange = () => {
      // A file may have been saved with the zone hidden.
      if (zone.visible) setHidden(id, !this.#shown.checked);
      else this.airspace.update(id, { visible: true }).catch(showFault);
    };

    const lines = [role === 'keep-in' ? text().keepIn(limitsOf(zone)) : limitsOf(zone), hoursOf(zone)];
    const details = lines.filter(Boolean).map((line) => element('small', {}, line));
    this.#button = element('button', { className: 'row' }, element('b', { title: name }, name), this.count, ...details);
    this.#button.onclick = () => {
      workspace.chosen.set(id);
      frameZones(workspace.scene, [zone], { backOff: zone.group === 'buildings' ? 4 : 1.2 });
    };

    const remove = element('button', { className: 'icon', ariaLabel: text().remove(name) }, '×');
    remove.onclick = () => {
      this.airspace.remove(id);
      setHidden(id, false);
      if (isDrawn(zone)) keepDrawing(workspace.source());
      else if (zone.group === 'file') keepFile(workspace.source());
      byId('tab-zones').focus();
    };
    this.item = element('li', {}, this.#shown, this.#button, remove);
  }

  /** Shows whether it is hidden, chosen, and active at the chosen time. */
  update(): void {
    const { id, airspace } = this;
    const [time, hidden, chosen] = [settings.time(), hiddenZones(), this.workspace.chosen()];
    const isInactive = time !== undefined && !airspace.isActive(id, time);
    this.#shown.checked = Boolean(airspace.get(id)?.visible) && !hidden.has(id);
    this.#button.setAttribute('aria-current', String(id === chosen));
    this.#button.title = isInactive ? text().inactive : '';
    this.item.classList.toggle('inactive', isInactive);
  }

  focus(): void {
    this.#button.focus();
  }
}
