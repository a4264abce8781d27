// What a control is, and the conditions that several share.
import { inMillimetres } from "../state/options.js";
/** @import { Options } from "../state/options.js" */
/** @import { Scene } from "../state/scene.js" */
/** @import { MakeWidget } from "./widgets.js" */

/**
 * @typedef {object} Control
 * @property {string} name also that of its option, unless it has `owns`
 * @property {string} label
 * @property {MakeWidget} widget
 * @property {string[]} [owns] the options that it shows
 * @property {(scene: Scene) => unknown} [when] whether it has any effect
 * @property {(scene: Scene) => string | undefined} [get]
 * @property {(value: string, scene: Scene) => Options} [set]
 * @property {(scene: Scene) => string[][]} [choices] values and their labels
 * @property {(scene: Scene) => number[]} [range] a slider's ends, and perhaps its least step
 * @property {(value: number, scene: Scene) => string} [hint] under a slider's label
 * @property {string} [example] in an empty text box
 */

/** @param {Scene} scene */
export const oneView = ({ options }) => !options.views;
/** @param {Scene} scene */
export const hasFaces = ({ model }) => model?.triangles !== 0;
/** @param {Scene} scene */
export const hasOwnSize = ({ options }) =>
  !options.page && !options.views && (options.width || options.height);
/** @type {NonNullable<Control["hint"]>} */
export const unitHint = (_, { options }) => (inMillimetres(options) ? "mm" : "px");

/**
 * @param {Record<string, string>} labels by value
 * @returns {() => string[][]}
 */
export function among(labels) {
  return () => Object.entries(labels);
}

/** @param {Control} control */
export function ownedBy({ name, owns }) {
  return owns ?? [name];
}
