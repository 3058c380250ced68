import { byId } from '../dom.js';

/** On a phone, this gives the map the panels' room. Elsewhere it does nothing. */
export function foldPanels(isFolded: boolean): void {
  byId('side').classList.toggle('folded', isFolded);
}

/** The panels start folded, and the open tab folds them again. */
export function setUpTabs(): void {
  const side = byId('side');
  const tabs = [...side.querySelectorAll<HTMLElement>('[role=tab]')];
  const choose = (chosen: HTMLElement) => {
    for (const tab of tabs) {
      tab.setAttribute('aria-selected', String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute('aria-controls')!).hidden = tab !== chosen;
    }
  };

  tabs.forEach((tab, index) => {
    tab.onclick = () => {
      foldPanels(tab.tabIndex === 0 && !side.classList.contains('folded'));
      choose(tab);
    };
    tab.onkeydown = ({ key }) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
      if (next === undefined) return;
      foldPanels(false);
      choose(tabs.at(next)!);
      tabs.at(next)!.focus();
    };
  });
  choose(tabs[0]);
  foldPanels(true);
}
