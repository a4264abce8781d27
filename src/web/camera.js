// Where the user has moved the camera. Until they do, the server chooses; its choice is fetched at
// the first gesture, so that the picture moves on from where it is, and keeps its size as it turns.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {camera: {eye: {theta: number, phi: number}, d: number, center: number[],
 *   projection: string}}} CameraReport
 */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} value */
function tenths(value) {
  return Math.round(value * 10) / 10;
}

class Camera {
  /** @type {{theta: number, phi: number} | null} */
  #angles = null;
  /**
   * `d`, and the target's offset from the middle, in parts of the shorter side of the canvas.
   * @type {{d: number, x: number, y: number, reported: CameraReport} | null}
   */
  #frame = null;
  /** @type {Motion[]} */
  #waiting = [];
  #fitted = false;

  /** @param {Motion} motion */
  move(motion) {
    this.#waiting.push(motion);
  }

  /** Keeps the direction of view. */
  fit() {
    this.#frame = null;
    this.#waiting = [];
    this.#fitted = true;
  }

  reset() {
    this.fit();
    this.#angles = null;
    this.#fitted = false;
  }

  get needsReport() {
    return this.#waiting.length > 0 && !this.#frame;
  }

  get isTurned() {
    return this.#angles !== null;
  }

  /**
   * Carries out the waiting motions.
   * @param {CameraReport | null} report the server's camera, if `needsReport`
   */
  advance(report) {
    if (report && this.needsReport) {
      const { width, height, camera } = report;
      const side = Math.min(width, height);
      const [x, y] = [(camera.center[0] - width / 2) / side, (camera.center[1] - height / 2) / side];
      this.#frame = { d: camera.d / side, x, y, reported: report };
    }
    const frame = this.#frame;
    if (!frame) return;
    for (const { turn = 0, tilt = 0, zoom = 1, x = 0, y = 0 } of this.#waiting.splice(0)) {
      const factor = clamp(frame.d * zoom, 1e-2, 1e4) / frame.d;
      frame.d *= factor;
      frame.x = frame.x * factor + x;
      frame.y = frame.y * factor + y;
      if (!turn && !tilt) continue;
      const { theta, phi } = this.#angles ?? frame.reported.camera.eye;
      this.#angles = { theta: (theta + turn) % (2 * Math.PI), phi: clamp(phi + tilt, 0, Math.PI) };
    }
  }

  /** The projection that the server chose, once it has reported. */
  get projection() {
    return this.#frame?.reported.camera.projection;
  }

  /** @param {Size | null} canvas null for a page, whose size only the server knows */
  options(canvas) {
    /** @type {Record<string, string>} */
    const options = {};
    for (const [name, radians] of Object.entries(this.#angles ?? {}))
      options[name] = `${tenths((radians * 180) / Math.PI)}deg`;
    if (!this.#frame) return this.#fitted ? { ...options, d: "fit" } : options;
    const { d, x, y, reported } = this.#frame;
    const { width, height } = canvas ?? reported;
    const side = Math.min(width, height);
    options.d = `${tenths(d * side)}`;
    if (x || y) options.center = `${tenths(width / 2 + x * side)},${tenths(height / 2 + y * side)}`;
    return options;
  }
}
