// Mouse, touch and keys on the stage, as motions of the camera.

/**
 * `turn` and `tilt` are radians, `zoom` is a factor, and `x` and `y` pan by parts of the
 * picture's shorter side.
 * @typedef {{turn?: number, tilt?: number, zoom?: number, x?: number, y?: number}} Motion
 */

const ZOOM_STEP = 1.25;

/**
 * @param {number} x rightward, in parts of the picture's shorter side
 * @param {number} y downward
 * @param {boolean} panning
 * @returns {Motion}
 */
function dragBy(x, y, panning) {
  return panning ? { x, y } : { turn: -x * Math.PI, tilt: -y * Math.PI };
}

/**
 * @param {HTMLElement} stage
 * @param {(motion: Motion) => void} move
 */
function watchPointers(stage, move) {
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
    const side = Math.min(stage.clientWidth, stage.clientHeight);
    const [x, y] = [(event.x - last.x) / side, (event.y - last.y) / side];
    const other = [...pressed.values()].find((finger) => finger !== event);
    if (!other) return move(dragBy(x, y, event.shiftKey || event.buttons === 4));
    /** @param {PointerEvent} finger */
    const spread = (finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
    move({ zoom: spread(event) / spread(last), x: x / 2, y: y / 2 });
  };
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad arrives as a small turn of the wheel with Control held.
      move({ zoom: Math.exp(-pixels / (event.ctrlKey ? 150 : 600)) });
    },
    { passive: false },
  );
}

/**
 * @param {HTMLElement} stage
 * @param {(motion: Motion) => void} move
 * @param {() => void} fit
 */
function watchKeys(stage, move, fit) {
  const step = 1 / 36; // five degrees
  stage.onkeydown = (event) => {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => move(dragBy(-step, 0, event.shiftKey)),
      ArrowRight: () => move(dragBy(step, 0, event.shiftKey)),
      ArrowUp: () => move(dragBy(0, -step, event.shiftKey)),
      ArrowDown: () => move(dragBy(0, step, event.shiftKey)),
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
