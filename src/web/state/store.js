// The one state, kept in the browser's history. Everything else follows from it.
import { addressOf, workAt } from "./address.js";
import { changed } from "./options.js";
import { optionsOf, withOptions } from "./work.js";
/** @import { Options } from "./options.js" */
/** @import { Source, Work } from "./work.js" */

/**
 * The work on show, and that which was left in each of the other tabs.
 * @typedef {{work: Work, parked: Record<string, Work | undefined>}} State
 */

/** A pause this long ends a gesture, and so a step of Back. */
const GESTURE_MS = 1000;
/** Browsers limit how often the address may change. */
const SAVE_MS = 100;

/** @type {State} */
let state;
/** @type {() => void} */
let onState;
let lastStep = { gesture: "", time: 0 };
let saveTimer = 0;

/** @param {Source} source */
export function tabOf({ kind }) {
  return kind === "example" ? "file" : kind;
}

export function currentWork() {
  return state.work;
}

/** @param {string} tab */
export function parkedWork(tab) {
  return state.parked[tab];
}

/** @param {"pushState" | "replaceState"} how */
function save(how) {
  clearTimeout(saveTimer);
  saveTimer = 0;
  try {
    history[how](state, "", addressOf(state.work));
  } catch (error) {
    console.warn("The browser's history did not take this step", error); // too large, or too soon
  }
}

/** The history's own copy also has what an address cannot hold: long JSON, and a file's key. */
function restore() {
  clearTimeout(saveTimer);
  saveTimer = 0;
  lastStep.gesture = "";
  state = history.state ?? { work: workAt(new URL(location.href)), parked: {} };
  onState();
}

/**
 * @param {Work} work
 * @param {string} gesture a name, if this is one of many changes that Back should undo together
 */
export function setWork(work, gesture = "") {
  if (JSON.stringify(work) === JSON.stringify(state.work)) return;
  const time = performance.now();
  const continues = gesture && gesture === lastStep.gesture && time - lastStep.time < GESTURE_MS;
  lastStep = { gesture, time };
  if (saveTimer && !continues) save("replaceState");
  const left = state.work;
  const parked = { ...state.parked, [tabOf(left.source)]: left, [tabOf(work.source)]: undefined };
  state = { work, parked };
  if (continues) {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(() => save("replaceState"), SAVE_MS);
  } else {
    save("pushState");
  }
  onState();
}

/**
 * @param {Options} changes where an empty value removes the option
 * @param {string} [gesture]
 */
export function changeOptions(changes, gesture) {
  setWork(withOptions(state.work, changed(optionsOf(state.work), changes)), gesture);
}

/** @param {() => void} listener */
export function startStore(listener) {
  onState = listener;
  addEventListener("popstate", restore);
  restore();
}
