// The controls of fills, hatching and contours.
import { unzoomed, wrapped } from "../state/camera.js";
import { DEGREE, decimals, numberIn } from "../state/numbers.js";
import { inMillimetres } from "../state/options.js";
import { isModelFile } from "../state/scene.js";
import { among, hasFaces, hasOwnSize, unitHint } from "./control.js";
import { segments, slider, swatch, toggle } from "./widgets.js";
/** @import { Scene } from "../state/scene.js" */
/** @import { Control } from "./control.js" */

const FACE_COLOUR = "8fb3e8";
/** A PNG of the shapes' own 300 px is a blur on a screen. */
const SHADED_SIDE = "800";

/** @param {Scene} scene */
const isFilled = ({ settings }) => settings.fill !== "none";
/** @param {Scene} scene */
const hasColours = ({ model }) => model?.parts.some(({ color }) => color);
/** @param {Scene} scene */
const isLit = ({ options }) => options.hatch || options.type === "png";

/**
 * A slider for one of the light's two angles.
 * @param {number} index
 * @param {string} label
 * @param {number} low
 * @returns {Control}
 */
function lightControl(index, label, low) {
  return {
    name: `light-${index}`,
    label,
    widget: slider,
    range: () => [low, 180, 1],
    hint: () => "degrees",
    when: (scene) => isLit(scene) && scene.options.light,
    get: ({ options }) =>
      decimals(wrapped(numberIn(options.light.split(",")[index]) ?? NaN) / DEGREE, 1),
    set: (degrees, { options }) => ({
      light: options.light
        .split(",")
        .with(index, `${parseFloat(degrees)}deg`)
        .join(),
    }),
  };
}

/** @type {Control[]} */
export const SHADING_CONTROLS = [
  {
    name: "faces",
    label: "Faces",
    widget: segments,
    when: hasFaces,
    owns: ["fill", "type"],
    choices: among({ none: "Plain", flat: "Flat", shaded: "Shaded" }),
    get: (scene) => (scene.options.type === "png" ? "shaded" : isFilled(scene) ? "flat" : "none"),
    set(faces, scene) {
      const first = hasColours(scene) ? "model" : FACE_COLOUR;
      const fill = faces === "none" ? "" : isFilled(scene) ? scene.options.fill : first;
      if (faces !== "shaded") return { fill, type: "" };
      const small =
        !isModelFile(scene.source) && !hasOwnSize(scene) && !inMillimetres(scene.options);
      return { fill, type: "png", ...(small && { width: SHADED_SIDE, ...unzoomed(scene) }) };
    },
  },
  {
    name: "own-colours",
    label: "The file's own colours",
    widget: toggle,
    when: (scene) => isFilled(scene) && (scene.options.fill === "model" || hasColours(scene)),
    get: ({ options }) => String(options.fill === "model"),
    set: (on) => ({ fill: on ? "model" : FACE_COLOUR }),
  },
  {
    name: "fill",
    label: "Colour",
    widget: swatch,
    when: (scene) => isFilled(scene) && scene.options.fill !== "model",
  },
  {
    name: "hatching",
    label: "Hatching",
    widget: toggle,
    when: hasFaces,
    owns: ["hatch"],
    get: ({ options }) => options.hatch,
    set: (on, { options }) => ({ hatch: on && (inMillimetres(options) ? "1" : "4") }),
  },
  {
    name: "hatch",
    label: "Spacing",
    widget: slider,
    hint: unitHint,
    when: ({ options }) => options.hatch,
    range: ({ options }) => (inMillimetres(options) ? [0.4, 5, 0.05] : [1.5, 15, 0.1]),
  },
  {
    name: "lamp",
    label: "Place the light",
    widget: toggle,
    when: isLit,
    owns: ["light"],
    get: ({ options }) => options.light,
    set: (on) => ({ light: on && "0deg,45deg" }),
  },
  lightControl(0, "Light around", -180),
  lightControl(1, "Light down", 0),
  {
    name: "contours",
    label: "Contour lines",
    widget: toggle,
    when: hasFaces,
    owns: ["slices"],
    get: ({ options }) => options.slices,
    set: (on) => ({ slices: on && "40" }),
  },
  {
    name: "slices",
    label: "How many",
    widget: slider,
    range: () => [1, 200, 1],
    when: ({ options }) => options.slices,
    get: ({ options }) => options.slices.split(":").at(-1),
    set: (count, { options }) => ({ slices: options.slices.replace(/[^:]*$/, count) }),
  },
  {
    name: "slices-axis",
    label: "Across",
    widget: segments,
    when: ({ options }) => options.slices,
    choices: among({ x: "x", y: "y", z: "z" }),
    get: ({ settings }) =>
      settings.slices.includes(":") ? settings.slices[0] : settings.up.at(-1),
    set: (axis, { options }) => ({ slices: `${axis}:${options.slices.split(":").at(-1)}` }),
  },
];
