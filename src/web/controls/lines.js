// The controls of which lines are drawn, and with what pen.
import { DEGREE, decimals, numberIn } from "../state/numbers.js";
import { inMillimetres } from "../state/options.js";
import { isModelFile } from "../state/scene.js";
import { among, hasFaces, unitHint } from "./control.js";
import { menu, segments, slider, swatch, toggle } from "./widgets.js";
/** @import { Scene } from "../state/scene.js" */
/** @import { Control } from "./control.js" */

/** @param {Scene} scene */
const hasFeatures = ({ settings }) => settings.lines === "feature";
/** @param {Scene} scene */
const penRange = ({ options }) => (inMillimetres(options) ? [0.05, 2, 0.05] : [0.25, 6, 0.05]);

/** @type {Control[]} */
export const LINE_CONTROLS = [
  {
    name: "lines",
    label: "Edges",
    widget: menu,
    when: hasFaces,
    choices: ({ model }) =>
      Object.entries({
        feature: "Creases and outlines",
        all: "Every face's sides",
        outline: "Outline, for cutting",
        ...(model?.listsEdges && { listed: "Those that it lists" }),
      }),
  },
  {
    name: "creases",
    label: "Creases",
    widget: segments,
    owns: ["crease"],
    when: (scene) => hasFeatures(scene) && isModelFile(scene.source),
    choices: among({ auto: "As designed", "30deg": "By angle" }),
    get: ({ settings }) => (settings.crease === "auto" ? "auto" : "30deg"),
    set: (crease) => ({ crease: crease === "auto" ? "" : crease }),
  },
  {
    name: "crease",
    label: "Crease",
    widget: slider,
    range: () => [1, 120, 1],
    hint: () => "degrees",
    when: (scene) => hasFeatures(scene) && scene.settings.crease !== "auto",
    get: ({ settings }) => decimals((numberIn(settings.crease) ?? NaN) / DEGREE, 1),
    set: (degrees) => ({ crease: `${parseFloat(degrees)}deg` }),
  },
  {
    name: "tangent",
    label: "Edges of fillets",
    widget: toggle,
    when: (scene) =>
      hasFeatures(scene) && isModelFile(scene.source) && scene.settings.crease === "auto",
    get: ({ settings }) => String(settings.tangent === "show"),
    set: (on) => ({ tangent: on ? "" : "remove" }),
  },
  { name: "stroke_width", label: "Line width", widget: slider, range: penRange, hint: unitHint },
  {
    name: "outline_width",
    label: "Outline width",
    widget: slider,
    range: penRange,
    hint: unitHint,
    when: hasFaces,
  },
  { name: "stroke", label: "Ink", widget: swatch },
];
