// Magnifies the picture on the screen alone, for a drawing whose scale must stay as it is.
import { clamp } from "../state/numbers.js";
/** @import { Motion } from "../state/camera.js" */

const MOST_MAGNIFIED = 12;

export class Loupe {
  #target;
  #zoom = 1;
  /** Of the top left corner, in parts of the unmagnified size. */
  #offset = [0, 0];

  /** @param {HTMLElement} target */
  constructor(target) {
    this.#target = target;
  }

  get isReset() {
    return this.#zoom === 1;
  }

  /** @param {Motion} motion */
  move({ zoom = 1, at = [0.5, 0.5], pan = [0, 0] }) {
    const before = this.#zoom;
    const after = (this.#zoom = clamp(before * zoom, 1, MOST_MAGNIFIED));
    this.#offset = this.#offset.map((offset, i) =>
      clamp(offset + at[i] * (before - after) + pan[i] * before, 1 - after, 0),
    );
    this.#target.style.scale = String(after);
    this.#target.style.translate = this.#offset.map((offset) => `${100 * offset}%`).join(" ");
  }

  reset() {
    this.move({ zoom: 0 });
  }
}
