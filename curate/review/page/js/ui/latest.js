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
    this.#current = new AbortController();
    const { signal } = this.#current;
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

/** Runs tasks in the order in which they come, each at once unless it or an earlier one has to wait. */
export class InOrder {
  /** @type {{run: () => void, prepare: () => Promise<unknown> | null}[]} */
  #tasks = [];
  #signal;
  #failed;

  /**
   * @param {AbortSignal} signal drops the tasks that wait
   * @param {(message: string) => void} failed The tasks behind a failure are dropped too, since they rest on it.
   */
  constructor(signal, failed) {
    this.#signal = signal;
    this.#failed = failed;
  }

  /**
   * @param {() => void} run
   * @param {() => Promise<unknown> | null} prepare gives what to wait for, and is asked until it gives null
   */
  add(run, prepare = () => null) {
    this.#tasks.push({ run, prepare });
    if (this.#tasks.length === 1) this.#drain();
  }

  async #drain() {
    try {
      while (this.#tasks.length > 0 && !this.#signal.aborted) {
        const waiting = this.#tasks[0].prepare();
        if (waiting) {
          await waiting;
        } else {
          this.#tasks[0].run();
          this.#tasks.shift();
        }
      }
    } catch (error) {
      this.#tasks = [];
      this.#failed(sentence(messageOf(error)));
    }
  }
}
