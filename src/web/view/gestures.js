// Mouse, touch and keys on the stage, as motions.
/** @import { Motion } from "../state/camera.js" */

export const ZOOM_STEP = 1.25;
/** Five degrees. */
const KEY_STEP = 1 / 36;

/**
 * @param {HTMLElement} stage
 * @param {() => DOMRect} pictureBox
 * @param {(motion: Motion) => void} move
 * @param {() => boolean} canTurn else a drag pans
 */
export function watchPointers(stage, pictureBox, move, canTurn) {
  /** @param {{x: number, y: number}} point */
  const inPicture = ({ x, y }) => {
    const box = pictureBox();
    return [(x - box.x) / box.width, (y - box.y) / box.height];
  };
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  stage.onpointerdown = (event) => {
    if (event.button === 2) return; // the context menu would swallow the release
    stage.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
  };
  stage.onpointerup = stage.onpointercancel = (event) => pressed.delete(event.pointerId);
  stage.onpointermove = (event) => {
    const last = pressed.get(event.pointerId);
    if (!last || (last.x === event.x && last.y === event.y)) return;
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((finger) => finger !== event);
    const pan = inPicture(event).map((now, i) => now - inPicture(last)[i]);
    if (other) {
      /** @param {PointerEvent} finger */
      const spread = (finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
      const at = inPicture({ x: (last.x + other.x) / 2, y: (last.y + other.y) / 2 });
      move({ zoom: spread(event) / spread(last), at, pan: pan.map((way) => way / 2) });
    } else if (event.shiftKey || event.buttons === 4 || !canTurn()) {
      move({ pan });
    } else {
      const radians = Math.PI / Math.min(stage.clientWidth, stage.clientHeight);
      move({ turn: (last.x - event.x) * radians, tilt: (last.y - event.y) * radians });
    }
  };
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as a small turn of the wheel with Control held.
    if (pixels)
      move({ zoom: Math.exp(-pixels / (event.ctrlKey ? 150 : 600)), at: inPicture(event) });
  };
  stage.addEventListener("wheel", wheel, { passive: false });
}

/**
 * @param {HTMLElement} stage
 * @param {(motion: Motion) => void} move
 * @param {() => boolean} canTurn
 * @param {() => void} fit
 */
export function watchKeys(stage, move, canTurn, fit) {
  stage.onkeydown = (event) => {
    /**
     * @param {number} x
     * @param {number} y
     */
    const drag = (x, y) =>
      move(
        event.shiftKey || !canTurn() ? { pan: [x, y] } : { turn: -x * Math.PI, tilt: -y * Math.PI },
      );
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => drag(-KEY_STEP, 0),
      ArrowRight: () => drag(KEY_STEP, 0),
      ArrowUp: () => drag(0, -KEY_STEP),
      ArrowDown: () => drag(0, KEY_STEP),
      "+": () => move({ zoom: ZOOM_STEP }),
      "=": () => move({ zoom: ZOOM_STEP }),
      "-": () => move({ zoom: 1 / ZOOM_STEP }),
      0: fit,
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
}
