const TICK_MS = 250;

/**
 * Calls `giveUp` after about `milliseconds`, unless the function returned is called first. It counts ticks, so that a
 * page that was blocked, or a computer that slept, is not taken for a fault. It keeps no Node process alive.
 */
export function waitAtMost(milliseconds: number, giveUp: () => void): () => void {
  let left = milliseconds;
  const timer = setInterval(() => {
    if ((left -= TICK_MS) > 0) return;
    clearInterval(timer);
    giveUp();
  }, TICK_MS);
  timer.unref?.();
  return () => clearInterval(timer);
}
