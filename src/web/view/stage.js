// The picture, and the ways of moving it.
import { fitted, framed, isFitted, turned } from "../state/camera.js";
import { changeOptions } from "../state/store.js";
import { namesOf, optionsOf } from "../state/work.js";
import { element, make } from "./dom.js";
import { ZOOM_STEP, watchKeys, watchPointers } from "./gestures.js";
import { Loupe } from "./loupe.js";
/** @import { Answer } from "../server/transport.js" */
/** @import { Motion } from "../state/camera.js" */
/** @import { Scene } from "../state/scene.js" */
/** @import { Work } from "../state/work.js" */

const stage = element("stage");
const picture = element("picture", HTMLImageElement);
const loupe = new Loupe(picture);

/**
 * As an image, nothing in the answer can run or touch the page. It is decoded off the page, since
 * Chromium never ends the decoding of an image whose source is taken away.
 * @param {Answer} answer
 * @param {Work} work
 * @param {AbortSignal} signal
 */
export async function showPicture({ blob }, work, signal) {
  const next = make("img", { src: URL.createObjectURL(blob) });
  let unused = next.src;
  try {
    await next.decode();
    signal.throwIfAborted();
    [unused, picture.src] = [picture.src, next.src];
  } finally {
    URL.revokeObjectURL(unused);
  }
  picture.alt = `A drawing of ${namesOf(work.source).join(", ")}`;
  picture.classList.toggle("clear", optionsOf(work).background === "none");
  picture.style.setProperty("--aspect", String(next.naturalWidth / next.naturalHeight || 1));
}

export function clearPicture() {
  URL.revokeObjectURL(picture.src);
  picture.removeAttribute("src");
  loupe.reset();
}

/** @param {Scene} scene */
function isToScale({ options }) {
  return Boolean(options.views || options.scale);
}

/** @param {Scene} scene */
export function showStage(scene) {
  if (!isToScale(scene)) loupe.reset();
  element("viewer").classList.toggle("sheet", Boolean(scene.options.views));
  element("fit").ariaPressed = String(isToScale(scene) ? loupe.isReset : isFitted(scene));
}

/** @param {() => Scene} currentScene */
export function watchStage(currentScene) {
  const canTurn = () => !currentScene().options.views;
  /** @param {Motion} motion */
  const move = (motion) => {
    const scene = currentScene();
    if (!picture.src) return;
    if (motion.turn || motion.tilt) changeOptions(turned(scene, motion), "camera");
    else if (isToScale(scene)) loupe.move(motion);
    else changeOptions(framed(scene, motion), "camera");
    showStage(currentScene());
  };
  const fit = () =>
    isToScale(currentScene()) ? move({ zoom: 0 }) : changeOptions(fitted(currentScene()));
  watchPointers(stage, () => picture.getBoundingClientRect(), move, canTurn);
  watchKeys(stage, move, canTurn, fit);
  element("zoom-in").onclick = () => move({ zoom: ZOOM_STEP });
  element("zoom-out").onclick = () => move({ zoom: 1 / ZOOM_STEP });
  // Pressed again, it holds the size that it found.
  element("fit").onclick = () => (element("fit").ariaPressed === "true" ? move({}) : fit());
}
