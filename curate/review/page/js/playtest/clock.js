const TICK_MS = 1000;
/** A longer gap between two ticks means that the device slept. */
const LONGEST_TICK_MS = 5000;
/** People think for long without a touch, but after this they have more likely walked away. */
const IDLE_MS = 180_000;

/**
 * Counts the time during which a level is in sight and someone is there. Returns a function that counts up to now.
 * @param {(seconds: number) => void} spend
 * @param {AbortSignal} signal
 */
export function startClock(spend, signal) {
  let lastTick = performance.now();
  let lastTouch = lastTick;
  const tick = () => {
    const now = performance.now();
    const isActive = !document.hidden && !document.querySelector("dialog[open]") && now - lastTouch < IDLE_MS;
    if (isActive && now - lastTick < LONGEST_TICK_MS) spend((now - lastTick) / 1000);
    lastTick = now;
  };
  for (const type of ["keydown", "pointerdown", "pointermove"]) {
    addEventListener(type, () => (lastTouch = performance.now()), { signal });
  }
  document.addEventListener("visibilitychange", () => (lastTick = performance.now()), { signal });
  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return tick;
}
