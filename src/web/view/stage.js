// The picture, and the ways of moving it.
import { fitted, isFitted, moved } from "../state/camera.js";
import { changeOptions } from "../state/store.js";
import { namesOf, optionsOf } from "../state/work.js";
import { element } from "./dom.js";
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
 * As an image, nothing in the answer can run or touch the page.
 * @param {Answer | null} answer
 * @param {Work} work
 */
export async function showPicture(answer, work) {
  const previous = picture.src;
  if (answer) {
    picture.src = URL.createObjectURL(answer.blob);
    picture.alt = `A drawing of ${namesOf(work.source).join(", ")}`;
    picture.classList.toggle("clear", optionsOf(work).background === "none");
    await picture.decode().finally(() => URL.revokeObjectURL(previous));
    picture.style.setProperty(
      "--aspect",
      String(picture.naturalWidth / picture.naturalHeight || 1),
    );
  } else {
    picture.removeAttribute("src");
    URL.revokeObjectURL(previous);
    loupe.reset();
  }
}

/** @param {Scene} scene */
export function showStage(scene) {
  const isSheet = Boolean(scene.options.views);
  if (!isSheet) loupe.reset();
  element("viewer").classList.toggle("sheet", isSheet);
  element("fit").ariaPressed = String(isSheet ? loupe.isReset : isFitted(scene));
}

/** @param {() => Scene} currentScene */
export function watchStage(currentScene) {
  const hasCamera = () => !currentScene().options.views;
  /** @param {Motion} motion */
  const move = (motion) => {
    if (!picture.src) return;
    if (hasCamera()) changeOptions(moved(currentScene(), motion), "camera");
    else loupe.move(motion);
    showStage(currentScene());
  };
  const fit = () => (hasCamera() ? changeOptions(fitted(currentScene())) : move({ zoom: 0 }));
  watchPointers(stage, () => picture.getBoundingClientRect(), move, hasCamera);
  watchKeys(stage, move, hasCamera, fit);
  element("zoom-in").onclick = () => move({ zoom: ZOOM_STEP });
  element("zoom-out").onclick = () => move({ zoom: 1 / ZOOM_STEP });
  // Pressed again, it holds the size that it found.
  element("fit").onclick = () => (hasCamera() && isFitted(currentScene()) ? move({}) : fit());
}
