import { byId } from '../dom.js';

const tabs = () => [...byId('side').querySelectorAll<HTMLElement>('[role=tab]')];

/** On a phone, this gives the map the panels' room. Elsewhere it does nothing. */
export function foldPanels(isFolded: boolean): void {
  byId('side').classList.toggle('folded', isFolded);
}

/** Chooses a tab, and leaves the panels as folded as they are. */
export function chooseTab(chosen: HTMLElement): void {
  for (const tab of tabs()) {
    tab.setAttribute('aria-selected', String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute('aria-controls')!).hidden = tab !== chosen;
  }
}

/** The panels start folded, and the open tab folds them again. */
export function setUpTabs(): void {
  const side = byId('side');
  tabs().forEach((tab, index, all) => {
    tab.onclick = () => {
      foldPanels(tab.tabIndex === 0 && !side.classList.contains('folded'));
      chooseTab(tab);
    };
    tab.onkeydown = ({ key }) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % all.length, Home: 0, End: -1 }[key];
      if (next === undefined) return;
      foldPanels(false);
      chooseTab(all.at(next)!);
      all.at(next)!.focus();
    };
  });
  chooseTab(byId('tab-zones'));
  foldPanels(true);
}
