// What the browser keeps for the page. Another collection may be served at the same address later, so each has its own.

import { state } from "./state.js";

/** Values by name. Where the browser's storage is blocked or full, they last only as long as the page. */
class Store {
  #storage;
  /** @type {Map<string, string>} */
  #refused = new Map();

  /** @param {() => Storage} storage which may throw */
  constructor(storage) {
    this.#storage = storage;
  }

  get #prefix() {
    return `review ${state.collection} `;
  }

  /** @returns {Map<string, any>} */
  all() {
    const texts = new Map();
    try {
      for (const [key, text] of Object.entries(this.#storage())) texts.set(key, text);
    } catch {
      // Then all is in #refused.
    }
    const ours = [...texts, ...this.#refused].filter(([key]) => key.startsWith(this.#prefix));
    return new Map(ours.map(([key, text]) => [key.slice(this.#prefix.length), JSON.parse(text)]));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    const [key, text] = [this.#prefix + name, JSON.stringify(value)];
    try {
      this.#storage().setItem(key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
  }

  /** @param {string} name */
  delete(name) {
    this.#refused.delete(this.#prefix + name);
    try {
      this.#storage().removeItem(this.#prefix + name);
    } catch {
      // Then it was never there.
    }
  }
}

/** This outlasts a reload of the tab. */
export const tabStore = new Store(() => sessionStorage);
/** This outlasts the tab, and all tabs share it. */
export const browserStore = new Store(() => localStorage);
