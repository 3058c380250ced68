// @ts-nocheck -- the types of a service worker and of a page cannot be mixed
/* global importScripts */
// Adds the headers of cross-origin isolation that a static host does not send.

// The other examples are left as an ordinary site would serve them.
const examples = new URL('examples/', location.href).href;
addEventListener('fetch', (event) => {
  if (event.request.mode === 'navigate' && event.request.url.startsWith(examples)) event.stopImmediatePropagation();
});

importScripts('coi-serviceworker.js');
