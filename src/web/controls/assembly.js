// The controls of parts and sections.
import { within } from "../state/numbers.js";
import { extentOf } from "../state/scene.js";
import { among, hasFaces } from "./control.js";
import { partList } from "./partlist.js";
import { segments, slider, swatch, toggle } from "./widgets.js";
/** @import { Scene } from "../state/scene.js" */
/** @import { Control } from "./control.js" */

/** @param {Scene} scene */
const isAssembly = ({ model }) => (model?.parts.length ?? 0) > 1;

/** @param {Scene} scene */
function sectionSpan({ options, model }) {
  const axis = "xyz".indexOf(options.section[0]);
  return model?.bounds.map((corner) => corner[axis]) ?? [];
}

/** @type {Control[]} */
export const PART_CONTROLS = [
  {
    name: "parts",
    label: "Parts",
    widget: partList,
    when: isAssembly,
    owns: ["only", "omit", "highlight"],
  },
  {
    name: "highlight_fill",
    label: "Highlight",
    widget: swatch,
    when: ({ options }) => options.highlight,
  },
  {
    name: "explode",
    label: "Explode",
    widget: slider,
    when: isAssembly,
    range: () => [0, 3],
    set: (explode) => ({ explode: Number(explode) ? explode : "" }),
  },
  { name: "balloons", label: "Number the parts", widget: toggle, when: isAssembly },
  {
    name: "section",
    label: "Section",
    widget: segments,
    when: hasFaces,
    choices: among({ "": "None", x: "x", y: "y", z: "z" }),
    get: ({ options }) => options.section?.[0],
  },
  {
    name: "section-at",
    label: "Cut at",
    widget: slider,
    when: ({ options }) => options.section,
    get(scene) {
      const [low, high] = sectionSpan(scene);
      return scene.options.section.split(":")[1] ?? within((low + high) / 2, extentOf(scene));
    },
    set: (at, { options }) => ({ section: `${options.section[0]}:${at}` }),
    range(scene) {
      const [low, high] = sectionSpan(scene);
      return [low + (high - low) / 200, high - (high - low) / 200]; // a cut at an end cuts nothing
    },
  },
];
