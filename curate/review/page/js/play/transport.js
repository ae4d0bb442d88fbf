import { bindingsOf, button } from "../ui/controls.js";
import { html } from "../ui/dom.js";

const FRAME_MS = 170;
const HURRY = 0.1;

/** Reset, step, play and a scrubber, over frames numbered from 0. */
export class Transport {
  #slider = html("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Position in the replay" });
  #timer = 0;
  #hurryAfter = 0;
  #show;
  #play;
  #pause;

  /**
   * @param {(frame: number) => void} show
   * @param {AbortSignal} signal
   */
  constructor(show, signal) {
    this.#show = show;
    const reset = { label: "Reset", icon: "restart", key: "r", kind: "bare", run: () => this.seek(0) };
    const back = {
      label: "Step back",
      icon: "left",
      key: "ArrowLeft",
      kind: "bare",
      repeats: true,
      run: () => this.seek(this.frame - 1),
    };
    const on = {
      label: "Step",
      icon: "right",
      key: "ArrowRight",
      kind: "bare",
      repeats: true,
      run: () => this.seek(this.frame + 1),
    };
    const play = { label: "Play", icon: "play", key: " ", kind: "bare primary", run: () => this.toggle() };
    this.#play = button(play);
    this.#pause = button({ ...play, label: "Pause", icon: "pause" });
    this.bindings = bindingsOf({ ...play, label: "Play or pause" }, on, back, reset);
    this.element = html(
      "div",
      { class: "transport" },
      button(reset),
      button(back),
      this.#play,
      this.#pause,
      button(on),
      this.#slider,
    );
    this.#slider.oninput = () => this.seek(this.frame);
    // A drag leaves the arrows to the view. Whoever tabs to the slider keeps them for scrubbing.
    this.#slider.onpointerup = () => setTimeout(() => this.#slider.blur());
    signal.addEventListener("abort", () => this.pause());
    this.pause();
  }

  get frame() {
    return this.#slider.valueAsNumber;
  }

  /**
   * @param {number} lastFrame
   * @param {number} hurryAfter the frame from which play skips ever more frames, since a DFS may have thousands
   */
  load(lastFrame, hurryAfter = lastFrame) {
    this.#hurryAfter = hurryAfter;
    this.#slider.max = String(lastFrame);
    this.seek(0);
  }

  /** @param {number} frame */
  seek(frame) {
    this.pause();
    this.#go(frame);
  }

  play() {
    const last = Number(this.#slider.max);
    this.seek(this.frame === last ? 0 : this.frame);
    this.#setTimer(
      setInterval(() => {
        this.#go(this.frame + Math.max(1, Math.ceil((this.frame - this.#hurryAfter) * HURRY)));
        if (this.frame === last) this.pause();
      }, FRAME_MS),
    );
  }

  pause() {
    this.#setTimer(0);
  }

  toggle() {
    if (this.#timer) this.pause();
    else this.play();
  }

  /** @param {number} timer */
  #setTimer(timer) {
    clearInterval(this.#timer);
    this.#timer = timer;
    this.#play.hidden = timer !== 0;
    this.#pause.hidden = timer === 0;
  }

  /** @param {number} frame */
  #go(frame) {
    this.#slider.valueAsNumber = frame; // the slider keeps it in range
    this.#show(this.frame);
  }
}
