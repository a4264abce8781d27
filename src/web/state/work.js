// A model and its options: all that decides a drawing.
import { optionsIn, rewritten } from "./members.js";
import { filtered, lookOf, without } from "./options.js";
/** @import { Options } from "./options.js" */

/**
 * A `model` is one of the server's. A file's bytes are held apart, under its `key`.
 * @typedef {{kind: "shape" | "model" | "example", name: string}
 *   | {kind: "file", names: string[], key: string}
 *   | {kind: "json", text: string}} Source
 */

/**
 * An option is either in a JSON source's text or in `query`, so neither overrides the other.
 * @typedef {{source: Source, query: Options}} Work
 */

export const SHAPES = `cube tetrahedron octahedron dodecahedron icosahedron sphere cylinder
  torus`.split(/\s+/);

export const PYRAMID = `{
  "vertices": [
    [1, -1, 0], [1, 1, 0],
    [-1, 1, 0], [-1, -1, 0],
    [0, 0, 1.6]
  ],
  "faces": [
    [3, 2, 1, 0],
    [0, 1, 4], [1, 2, 4],
    [2, 3, 4], [3, 0, 4]
  ],
  "hidden": "dash"
}`;

/** For an option, those that say the same thing in other words. */
const RIVALS = new Map([
  ["view", ["theta", "phi"]],
  ["theta", ["view"]],
  ["phi", ["view"]],
  ["eye", ["view", "rho", "theta", "phi"]],
  ["camera", ["view", "rho", "theta", "phi", "d", "target", "center", "projection", "up"]],
  ["scale", ["d"]],
  ["d", ["scale"]],
  ["page", ["width", "height", "unit", "d", "center"]],
  ["width", ["page", "d", "center"]],
  ["height", ["page", "d", "center"]],
]);

/**
 * @param {Work} work
 * @returns {Options}
 */
export function optionsOf({ source, query }) {
  return source.kind === "json" ? { ...optionsIn(source.text), ...query } : query;
}

/**
 * @param {Work} work
 * @param {Options} options all of them
 * @returns {Work}
 */
export function withOptions({ source }, options) {
  if (source.kind !== "json") return { source, query: options };
  const query = without(options, Object.keys(optionsIn(source.text)));
  return { source: { kind: "json", text: rewritten(source.text, options) }, query };
}

/**
 * What has just been typed wins over what the controls had set.
 * @param {Work} work
 * @param {string} text
 * @returns {Work}
 */
export function withText(work, text) {
  const [before, typed] = [optionsOf(work), optionsIn(text)];
  const fresh = Object.keys(filtered(typed, (name, value) => value !== before[name]));
  const beaten = [...Object.keys(typed), ...fresh.flatMap((name) => RIVALS.get(name) ?? [])];
  return { source: { kind: "json", text }, query: without(work.query, beaten) };
}

/**
 * Another shape keeps the camera, and the same file chosen again keeps everything.
 * @param {Work} work
 * @param {Source} source
 * @returns {Work}
 */
export function withSource(work, source) {
  if (source.kind === "json") return withText({ source, query: {} }, source.text);
  const options = optionsOf(work);
  if (source.kind === "shape" && work.source.kind === "shape") {
    const unlisted = filtered(options, (name, value) => name !== "lines" || value !== "listed");
    return { source, query: unlisted };
  }
  const same = String(namesOf(source)) === String(namesOf(work.source));
  return { source, query: same ? options : lookOf(options) };
}

/**
 * The names of its files, or of the shape.
 * @param {Source} source
 */
export function namesOf(source) {
  return source.kind === "file"
    ? source.names
    : source.kind === "json"
      ? ["mesh.json"]
      : [source.name];
}

/**
 * Equal for two sources that are the same model, though perhaps edited.
 * @param {Source} source
 */
export function identityOf(source) {
  return `${source.kind} ${source.kind === "file" ? source.key : namesOf(source)}`;
}
