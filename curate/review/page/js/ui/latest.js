import { sentence } from "./words.js";

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Runs one task at a time. A new task drops the one before it, and the server then stops its search. */
export class Latest {
  #current = new AbortController();
  #failed;

  /**
   * @param {AbortSignal} signal drops whatever is running
   * @param {(message: string) => void} failed
   */
  constructor(signal, failed) {
    this.#failed = failed;
    signal.addEventListener("abort", () => this.drop());
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} task */
  run(task) {
    this.drop();
    const { signal } = (this.#current = new AbortController());
    task(signal).catch((error) => {
      if (!signal.aborted) this.#failed(sentence(messageOf(error)));
    });
  }

  drop() {
    this.#current.abort();
  }
}

/**
 * Waits, and fails if the signal ends meanwhile.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
