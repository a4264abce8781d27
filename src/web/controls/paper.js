// The controls of the sheet and the canvas.
import { fitted, unzoomed } from "../state/camera.js";
import { inMillimetres, showsTrueLengths } from "../state/options.js";
import { among, hasFaces, hasOwnSize, unitHint } from "./control.js";
import { menu, segments, slider, swatch, textBox, toggle } from "./widgets.js";
/** @import { Control } from "./control.js" */

/** @type {Control[]} */
export const SHEET_CONTROLS = [
  {
    name: "sheet",
    label: "A sheet of several views",
    widget: toggle,
    when: hasFaces,
    owns: ["views"],
    get: ({ options }) => options.views,
    set: (on, scene) => ({
      views: on && "auto",
      scale: "",
      unit: "",
      width: "",
      height: "",
      dimensions: "",
      ...(!on && { title: "" }),
      ...unzoomed(scene),
    }),
  },
  {
    name: "views",
    label: "Views",
    widget: menu,
    when: ({ options }) => options.views,
    choices: among({
      auto: "Chosen for the part",
      "front,top,right": "Front, top, right",
      "front,top,right,iso": "Those and isometric",
      "front,top": "Front and top",
      "front,back,left,right,top,bottom": "All six",
    }),
  },
  {
    name: "layout",
    label: "Layout",
    widget: segments,
    when: ({ options }) => options.views,
    choices: among({ third: "Third angle", first: "First angle" }),
  },
  {
    name: "dimensions",
    label: "Dimensions",
    widget: segments,
    when: ({ options }) => showsTrueLengths(options),
    choices: among({ none: "None", overall: "Overall", all: "All" }),
  },
  { name: "title", label: "Title", widget: textBox, when: ({ options }) => options.views },
  {
    name: "block",
    label: "More cells",
    widget: textBox,
    when: ({ options }) => options.views,
    example: "Material:PETG;Rev:B",
  },
];

const PAGES = ["A5", "A4", "A3", "A2", "A1", "A0", "Letter", "Tabloid"].flatMap((name) => [
  [name.toLowerCase(), name],
  [`${name.toLowerCase()}-landscape`, `${name} landscape`],
]);
const SCALES = "1:100 1:50 1:20 1:10 1:5 1:2 1:1 2:1 5:1 10:1 20:1 50:1".split(" ");

/**
 * A slider for the canvas's width or height.
 * @param {"width" | "height"} name
 * @param {string} label
 * @returns {Control}
 */
function sideControl(name, label) {
  return {
    name,
    label,
    widget: slider,
    when: hasOwnSize,
    range: () => [100, 3000],
    hint: unitHint,
    set(side, scene) {
      const { width, height } = scene.settings;
      return { width, height, [name]: side, ...unzoomed(scene) };
    },
  };
}

/** @type {Control[]} */
export const PAPER_CONTROLS = [
  {
    name: "page",
    label: "Size",
    widget: menu,
    owns: ["page", "unit"],
    choices: ({ options }) =>
      options.views
        ? PAGES
        : [["", "Standard"], ["custom", "Custom"], ["true", "True size, in mm"], ...PAGES],
    get(scene) {
      const { page, views, scale, unit } = scene.options;
      return (
        page ??
        (views
          ? "a4-landscape"
          : hasOwnSize(scene)
            ? "custom"
            : scale && unit === "mm"
              ? "true"
              : "")
      );
    },
    set(size, scene) {
      const cleared = { page: "", unit: "", width: "", height: "", scale: "", ...unzoomed(scene) };
      if (size === "custom") return { ...cleared, width: "1200", height: "800" };
      if (size === "true")
        return { ...cleared, unit: "mm", scale: "1:1", d: "", projection: "orthographic" };
      return { ...cleared, page: size };
    },
  },
  sideControl("width", "Width"),
  sideControl("height", "Height"),
  {
    name: "scale",
    label: "Scale",
    widget: menu,
    when: ({ options }) => inMillimetres(options),
    choices: ({ options }) => [
      ["", options.views ? "Largest that fits" : "Free"],
      ...SCALES.map((scale) => [scale, scale]),
    ],
    set: (scale, scene) =>
      scale || scene.options.views ? { scale, d: "", center: "" } : fitted(scene),
  },
  {
    name: "background",
    label: "Paper",
    widget: swatch,
    when: ({ options }) => options.background !== "none",
  },
  {
    name: "transparent",
    label: "Transparent",
    widget: toggle,
    owns: ["background"],
    get: ({ options }) => String(options.background === "none"),
    set: (on) => ({ background: on && "none" }),
  },
];
