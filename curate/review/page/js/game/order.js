// The running order as the server tells it, and the places that the page counts in it.

/** @import { Level } from "../app/api.js" */
import { state } from "../app/state.js";
import { html } from "../ui/dom.js";
import { capitalized } from "../ui/words.js";

/** @typedef {{kind: string, text: string}} Mark */
/** @typedef {{id: string, level: Level | null, marks: Mark[]}} Entry The level is null if none has the id. */
/** @typedef {{name: string, theme: string, places: Entry[], open: number}} World */
/** @typedef {{name: string, extensions: string[], for: string}} Format */
/** @typedef {{worlds: World[], themes: string[], formats: Format[]}} Order */
/** @typedef {Entry & {number: number, world: number, index: number}} Place Only the index counts from 0. */
/** @typedef {{lack: string, command: string}} Need */

/** @type {boolean | undefined} */
let pendingChoice;

/** Whether pending levels may be placed and exported. Until the person says, they may if the game has some. */
export function usesPending() {
  return pendingChoice ?? places().some(({ level }) => level?.status === "pending");
}

/** @param {boolean} uses */
export function choosePending(uses) {
  pendingChoice = uses;
}

export function order() {
  return /** @type {typeof state & {order: Order}} */ (state).order;
}

/** @returns {Place[]} in the order of play */
export function places() {
  return order()
    .worlds.flatMap((world, w) => world.places.map((entry, index) => ({ ...entry, world: w + 1, index })))
    .map((place, i) => ({ ...place, number: i + 1 }));
}

/** @param {string} id */
export function placeOf(id) {
  return places().find((place) => place.id === id);
}

/** @param {Place} place */
export function isPlayable({ level, marks }) {
  return level !== null && !level.error && !marks.some(({ kind }) => kind === "rejected" || kind === "repeated");
}

/** @param {number} number */
export function worldName(number) {
  const { name } = order().worlds[number - 1];
  return name ? `World ${number}: ${name}` : `World ${number}`;
}

/** @param {string} theme */
export function themeName(theme) {
  const motif = state.motifs.find(({ name }) => name === theme);
  return state.game && motif ? motif.description : capitalized(motif?.label ?? theme);
}

/** @type {Record<string, {sign: string, label: string}>} */
const MARKS = {
  leap: { sign: "▲", label: "Leap" },
  untaught: { sign: "?", label: "Idea before its lesson" },
  alike: { sign: "≈", label: "Like another" },
  "gave-up": { sign: "✕", label: "Testers gave up" },
};
const FAULT = { sign: "!", label: "Out of place" };

/** @param {string} kind */
export function markLabel(kind) {
  return (MARKS[kind] ?? FAULT).label;
}

/** @param {{kind: string, text?: string}} mark */
export function markSign({ kind, text }) {
  const attributes = {
    class: "trouble",
    "data-kind": kind in MARKS ? kind : "fault",
    title: text && capitalized(text),
  };
  return html("i", attributes, (MARKS[kind] ?? FAULT).sign);
}

/** @param {Need} need */
export function needNote({ lack, command }) {
  const remedy = command ? [" To make more: ", html("code", {}, command)] : [];
  return html("p", { class: "need" }, `${capitalized(lack)}.`, ...remedy);
}
