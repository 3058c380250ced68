// Where one may fly: the permitted airspace, less every keep-out zone, as one combined zone.
import { bindChecked, bindShown, bindText } from '../dom.js';
import { showFault } from '../notice.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { number } from '../text/format.js';
import { text } from '../text/index.js';
import { HELPERS, type Workspace } from '../workspace.js';

export function showFreeAirspace({ source, zones }: Workspace): void {
  const cubicMetres = signal<number | undefined>(undefined);

  async function show(signal: AbortSignal): Promise<void> {
    const { airspace } = source();
    const idsOf = (isKeepIn: boolean) =>
      zones().flatMap(({ id, role }) => ((role === 'keep-in') === isKeepIn ? id : []));
    if (airspace.get(HELPERS.free)) airspace.remove(HELPERS.free);
    cubicMetres.set(undefined);
    if (!settings.free() || idsOf(true).length === 0) return;

    const members = { include: idsOf(true), exclude: idsOf(false), time: settings.time() };
    await airspace.addCombined({ ...members, id: HELPERS.free, color: '#3ddc97' }, { signal });
    cubicMetres.set(await airspace.volume(HELPERS.free, { signal }));
  }
  effect((stale) => void show(stale).catch((error) => stale.aborted || showFault(error)));

  bindChecked('free', settings.free);
  bindShown('free-block', () => settings.free() || zones().some(({ role }) => role === 'keep-in'));
  bindText('free-hint', () => {
    const volume = cubicMetres();
    return settings.free() ? text().freeHint(volume === undefined ? '…' : `${number(volume / 1e9, 2)} km³`) : '';
  });
}
