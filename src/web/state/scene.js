// The work as the controls see it: with the defaults filled in, and what the server has told of it.
import { PEN_MM, inEffect, inMillimetres } from "./options.js";
import { namesOf, optionsOf } from "./work.js";
/** @import { Options } from "./options.js" */
/** @import { Source, Work } from "./work.js" */

/**
 * @typedef {{name: string, color: string | null}} Part
 * @typedef {{vertices: number, triangles: number, bounds: number[][], listsEdges: boolean,
 *   parts: Part[], up: string}} ModelFacts
 * @typedef {{eye: {rho: number, theta: number, phi: number}, d: number, target: number[],
 *   center: number[]}} Camera
 * @typedef {{width: number, height: number, camera: Camera}} ViewFacts
 * @typedef {{model?: ModelFacts, view?: ViewFacts}} Facts
 */

/**
 * `options` are those in effect, and `settings` adds the defaults.
 * @typedef {Facts & {source: Source, options: Options, settings: Options}} Scene
 */

/** @param {Source} source */
export function isModelFile(source) {
  return source.kind !== "shape" && !/\.json$/i.test(String(namesOf(source)));
}

/**
 * The defaults of docs/api.md that no answer reports.
 * @param {Source} source
 * @param {Options} options
 * @param {ModelFacts | undefined} model
 * @returns {Options}
 */
function defaultsFor(source, options, model) {
  const { views, view, section, fill = "none", highlight, hatch, slices } = options;
  const part = isModelFile(source) || views;
  const solid = fill !== "none" || highlight || hatch || slices || section;
  const pen = String(inMillimetres(options) ? PEN_MM : 1);
  const side = options.width ?? options.height ?? (isModelFile(source) ? "800" : "300");
  return {
    lines: part || section ? "feature" : model?.listsEdges ? "listed" : "all",
    crease: part ? "auto" : "30deg",
    hidden: views ? "" : part || solid ? "remove" : "show",
    tangent: "show",
    projection: view ? "orthographic" : "perspective",
    up: model?.up ?? "z",
    width: side,
    height: side,
    stroke: "111111",
    stroke_width: pen,
    outline_width: options.stroke_width ?? pen,
    background: "white",
    fill: "none",
    highlight_fill: "orange",
    explode: "0",
    layout: "third",
    dimensions: views ? "all" : "none",
    period: "6",
  };
}

/**
 * @param {Work} work
 * @param {Facts} facts
 * @returns {Scene}
 */
export function sceneOf(work, facts) {
  const options = inEffect(optionsOf(work));
  const settings = { ...defaultsFor(work.source, options, facts.model), ...options };
  return { ...facts, source: work.source, options, settings };
}

/**
 * The diagonal of the model's bounding box.
 * @param {Scene} scene
 */
export function extentOf({ model }) {
  const [low, high] = model?.bounds ?? [[], []];
  return Math.hypot(...low.map((value, axis) => high[axis] - value)) || 1;
}
