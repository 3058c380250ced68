const RELOADED = 'beidou-grid-demo.reloaded';
const PATIENCE_MS = 4000;

/**
 * Starts the service worker that lets a static host run the pthreads build, and says whether the page must be loaded
 * again for it. The package needs none of this: without it, it runs its other build.
 */
export async function needsReloadToIsolate(): Promise<boolean> {
  try {
    const hasTried = sessionStorage.getItem(RELOADED) !== null;
    sessionStorage.removeItem(RELOADED);
    if (crossOriginIsolated || hasTried) return false;

    const { serviceWorker } = navigator;
    const isReady = await Promise.race([
      serviceWorker.register('service-worker.js').then(() => serviceWorker.ready),
      new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
    ]);
    if (isReady) sessionStorage.setItem(RELOADED, '');
    return Boolean(isReady);
  } catch {
    // Service workers or storage are turned off, or the page is not on HTTPS.
    return false;
  }
}
