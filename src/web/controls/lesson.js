// The controls of labels, axes and spinning.
import { significant } from "../state/numbers.js";
import { extentOf } from "../state/scene.js";
import { oneView } from "./control.js";
import { slider, toggle } from "./widgets.js";
/** @import { Control } from "./control.js" */

const MOST_NUMBERED_VERTICES = 200;

/** @type {Control[]} */
export const LESSON_CONTROLS = [
  {
    name: "labels",
    label: "Number the vertices",
    widget: toggle,
    when: (scene) => oneView(scene) && (scene.model?.vertices ?? 0) <= MOST_NUMBERED_VERTICES,
    set: (on) => ({ labels: on && "index" }),
  },
  {
    name: "axes",
    label: "Axes",
    widget: toggle,
    when: oneView,
    set: (on, scene) => ({ axes: on && significant(0.58 * extentOf(scene), 2) }),
  },
  {
    name: "spin",
    label: "Spin",
    widget: toggle,
    when: oneView,
    set: (on) => ({ spin: on && "36" }),
  },
  {
    name: "period",
    label: "One turn",
    widget: slider,
    range: () => [1, 30],
    hint: () => "seconds",
    when: ({ options }) => options.spin,
  },
];
