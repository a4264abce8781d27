// The camera's numbers, and the changes of options that move it on from where it is.
import { clamp, decimals, numberIn, significant, within } from "./numbers.js";
/** @import { Options } from "./options.js" */
/** @import { Scene } from "./scene.js" */

/**
 * `turn` and `tilt` are radians. `zoom` is a factor about the point `at`, and `pan` a distance;
 * both are in parts of the picture's width and height.
 * @typedef {{turn?: number, tilt?: number, zoom?: number, at?: number[], pan?: number[]}} Motion
 */

/** Theta and phi. */
const NAMED_VIEWS = new Map([
  ["iso", ["-45deg", "54.7356deg"]],
  ["front", ["-90deg", "90deg"]],
  ["back", ["90deg", "90deg"]],
  ["left", ["180deg", "90deg"]],
  ["right", ["0deg", "90deg"]],
  ["top", ["-90deg", "0deg"]],
  ["bottom", ["-90deg", "180deg"]],
]);

/** @param {number} angle */
export function wrapped(angle) {
  return Math.abs(angle) <= Math.PI ? angle : Math.atan2(Math.sin(angle), Math.cos(angle));
}

/**
 * The options are ahead of the server's report, so they come first. NaN is not known yet.
 * @param {Scene} scene
 */
export function cameraOf({ options, view }) {
  const [theta, phi] = NAMED_VIEWS.get(options.view) ?? [];
  const { width = NaN, height = NaN, camera } = view ?? {};
  const d = options.scale ? undefined : numberIn(options.d);
  const center = options.center?.match(/[-+.\de]+/g)?.map(Number);
  return {
    rho: numberIn(options.rho) ?? camera?.eye.rho ?? NaN,
    theta: numberIn(options.theta ?? theta) ?? camera?.eye.theta ?? NaN,
    phi: numberIn(options.phi ?? phi) ?? camera?.eye.phi ?? NaN,
    d: d ?? camera?.d ?? NaN,
    center: center ?? (d || !camera ? [width / 2, height / 2] : camera.center),
    size: [width, height],
  };
}

/**
 * Whether the server chooses d anew for each picture.
 * @param {Scene} scene
 */
export function isFitted({ source, options: { d, scale, spin } }) {
  return !scale && (d ? numberIn(d) === undefined : source.kind !== "shape" || Boolean(spin));
}

/**
 * @param {Scene} scene
 * @returns {Options}
 */
export function fitted({ source, options }) {
  const cutToScale = options.scale && !(options.page || options.width || options.height);
  return {
    d: source.kind === "shape" ? "fit" : "",
    center: "",
    scale: "",
    ...(cutToScale && { unit: "" }),
  };
}

/**
 * Forgets a zoom and a pan, which were for another view or canvas.
 * @param {Scene} scene
 * @returns {Options}
 */
export function unzoomed({ options }) {
  return numberIn(options.d) ? { d: "", center: "" } : { center: "" };
}

/**
 * The same picture, with a named view's angles and projection spelt out.
 * @param {Scene} scene
 * @returns {Options}
 */
export function freed({ options, settings }) {
  const [theta, phi] = NAMED_VIEWS.get(options.view) ?? [];
  if (!theta || !phi) return {};
  const angles = { theta: options.theta ?? theta, phi: options.phi ?? phi };
  return { view: "", ...angles, projection: settings.projection };
}

/**
 * Giving rho moves the default target to the origin, so the target is spelt out too.
 * @param {Scene} scene
 * @param {string} rho
 * @returns {Options}
 */
export function atDistance({ options, view }, rho) {
  if (!view || options.target) return { rho };
  const target = view.camera.target.map((value) => within(value, view.camera.eye.rho / 10));
  return target.some(Number) ? { rho, target: target.join(",") } : { rho };
}

/**
 * @param {Scene} scene
 * @param {Motion} motion
 * @returns {Options}
 */
export function framed(scene, { zoom = 1, at = [0.5, 0.5], pan = [0, 0] }) {
  const { d, center, size } = cameraOf(scene);
  if (!d || !size[0]) return {};
  const point = size.map((side, i) => (center[i] - at[i] * side) * zoom + (at[i] + pan[i]) * side);
  const text = (/** @type {number[]} */ xy) => xy.map((value) => within(value, size[0])).join(",");
  const centred = text(point) === text(size.map((side) => side / 2));
  const changes = { d: significant(d * zoom, 5), center: centred ? "" : text(point), scale: "" };
  const { scale, page, width, height } = scene.options;
  if (!scale || page || width || height) return changes;
  // The scale had also set the canvas's size.
  return { ...changes, width: decimals(size[0], 2), height: decimals(size[1], 2) };
}

/**
 * @param {Scene} scene
 * @param {Motion} motion
 * @returns {Options}
 */
export function turned(scene, { turn = 0, tilt = 0 }) {
  const { theta, phi } = cameraOf(scene);
  if (Number.isNaN(theta + phi)) return {};
  return {
    ...freed(scene),
    ...(turn && { theta: decimals(wrapped(theta + turn), 3) }),
    ...(tilt && { phi: decimals(clamp(phi + tilt, 0, Math.PI), 3) }),
  };
}
