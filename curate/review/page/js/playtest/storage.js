// What the page remembers. Where the browser keeps nothing, it is held in memory until the tab closes.

const PREFIX = "cratemill playtest ";

/** @type {Map<string, string>} whatever the browser refused */
const unsaved = new Map();

/** Fires "refused" whenever the browser won't keep something. */
export const storageEvents = new EventTarget();

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    storageEvents.dispatchEvent(new Event("refused"));
  }
}

export function forgetAll() {
  unsaved.clear();
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) localStorage.removeItem(key);
    }
  } catch {
    // Then nothing was kept.
  }
}
