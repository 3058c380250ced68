import { byId } from './dom.js';
import { needsReloadToIsolate } from './isolation.js';
import { setUpTabs } from './panels/tabs.js';
import { text, translatePage } from './text/index.js';

translatePage();
setUpTabs();

if (await needsReloadToIsolate()) {
  location.reload();
} else {
  try {
    Object.assign(globalThis, { CESIUM_BASE_URL: 'cesium/' });
    await (await import('./app.js')).start();
    byId('curtain').hidden = true;
    for (const part of document.querySelectorAll<HTMLElement>('[inert]')) part.inert = false;
  } catch (error) {
    byId('curtain').textContent = text().cannotStart;
    throw error;
  }
}
