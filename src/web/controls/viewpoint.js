// The controls of the camera.
import {
  atDistance,
  cameraOf,
  framed,
  freed,
  isFitted,
  unzoomed,
  wrapped,
} from "../state/camera.js";
import { DEGREE, decimals, significant } from "../state/numbers.js";
import { extentOf } from "../state/scene.js";
import { among, hasFaces, oneView } from "./control.js";
import { menu, segments, slider } from "./widgets.js";
/** @import { Control } from "./control.js" */

/** @param {number} radians */
const inDegrees = (radians) => `${decimals(radians / DEGREE, 1)}°`;

/**
 * A slider for theta or phi.
 * @param {"theta" | "phi"} name
 * @param {number} low
 * @returns {Control}
 */
function angleControl(name, low) {
  return {
    name,
    label: name,
    widget: slider,
    when: oneView,
    get: (scene) => decimals(wrapped(cameraOf(scene)[name]), 3),
    set: (value, scene) => ({ ...freed(scene), [name]: value }),
    range: () => [low, Math.PI],
    hint: (value) => `${inDegrees(value)} ${name === "theta" ? "around" : "down"}`,
  };
}

/** @type {Control[]} */
export const VIEW_CONTROLS = [
  {
    name: "view",
    label: "View",
    widget: menu,
    when: oneView,
    choices: among({
      "": "Free",
      iso: "Isometric",
      front: "Front",
      back: "Back",
      left: "Left",
      right: "Right",
      top: "Top",
      bottom: "Bottom",
    }),
    get: ({ options }) => (options.theta || options.phi ? "" : options.view),
    set: (view, scene) => (view ? { view, theta: "", phi: "", ...unzoomed(scene) } : freed(scene)),
  },
  {
    name: "projection",
    label: "Projection",
    widget: segments,
    when: oneView,
    choices: among({ perspective: "Perspective", orthographic: "Orthographic" }),
  },
  {
    name: "rho",
    label: "rho",
    widget: slider,
    when: oneView,
    owns: ["rho", "target"],
    get: (scene) => significant(cameraOf(scene).rho, 5),
    set: (rho, scene) => atDistance(scene, rho),
    range: (scene) => [0.6, 12].map((factor) => factor * extentOf(scene)),
    hint: () => "eye to target",
  },
  angleControl("theta", -Math.PI),
  angleControl("phi", 0),
  {
    name: "d",
    label: "d",
    widget: slider,
    when: oneView,
    owns: ["d", "center"],
    get: (scene) => significant(cameraOf(scene).d, 5),
    set: (d, scene) => ({ ...framed(scene, { zoom: Number(d) / cameraOf(scene).d }), d }),
    range: (scene) => [0.5, 15].map((factor) => factor * Math.min(...cameraOf(scene).size)),
    hint: (_, scene) => (isFitted(scene) ? "fitted" : "eye to screen"),
  },
  {
    name: "up",
    label: "Up axis",
    widget: menu,
    when: ({ source }) => source.kind !== "shape",
    choices: among({ z: "z", y: "y", x: "x", "-z": "−z", "-y": "−y", "-x": "−x" }),
    set: (up, scene) => ({ up, ...unzoomed(scene) }),
  },
  {
    name: "hidden",
    label: "Hidden lines",
    widget: segments,
    when: (scene) => hasFaces(scene) && scene.settings.lines !== "outline",
    choices: ({ options }) =>
      Object.entries({
        ...(options.views && { "": "Usual" }),
        show: "Show",
        dash: "Dash",
        remove: "Remove",
      }),
  },
];
