// The request that draws a work as one type of file.
import { queryText } from "../state/address.js";
import { PEN_LENGTHS, inEffect, inMillimetres, scaled, without } from "../state/options.js";
import { sceneOf } from "../state/scene.js";
import { namesOf, optionsOf, withOptions } from "../state/work.js";
/** @import { Options } from "../state/options.js" */
/** @import { Source, Work } from "../state/work.js" */

/**
 * @typedef {"svg" | "png" | "pdf" | "dxf" | "json"} FileType
 * @typedef {Work & {type: FileType}} Drawing
 */

const MM_PER_PX = 25.4 / 96;

/**
 * The type of the picture on show.
 * @param {Work} work
 * @returns {FileType}
 */
export function pictureType(work) {
  return optionsOf(work).type === "png" ? "png" : "svg";
}

/**
 * PDF and DXF are in mm, where a canvas of 800 would be a poster. A scale is left true.
 * @param {Work} work
 * @param {Options} options in px
 */
function printed(work, options) {
  const { width, height, stroke_width } = sceneOf(work, {}).settings;
  const margin = String(Math.min(Number(width), Number(height)) / 20);
  if (options.scale) return without(options, ["unit"]);
  const spelt = { margin, ...without(options, ["unit"]), width, height, stroke_width };
  return scaled(spelt, [...PEN_LENGTHS, "width", "height", "margin", "d", "center"], MM_PER_PX);
}

/**
 * The first frame of a spin.
 * @param {Options} options
 */
function stilled({ spin, ...options }) {
  const fits = spin && !options.scale && (options.d ?? "fit") === "fit";
  return without(fits ? { ...options, d: "orbit" } : options, ["period"]);
}

/**
 * @param {Work} work
 * @param {FileType} type
 * @param {Options} more
 * @returns {Drawing}
 */
export function drawingOf(work, type, more = {}) {
  let options = without(inEffect(optionsOf(work)), ["type"]);
  if (type !== "svg" && type !== "png") options = stilled(options);
  if ((type === "pdf" || type === "dxf") && !inMillimetres(options))
    options = printed(work, options);
  // Paper is white. Only a plotter's SVG is better off without it.
  if (type === "png" && inMillimetres(options)) options = { background: "white", ...options };
  const { source, query } = withOptions(work, { ...options, ...more });
  // A query's view would overrule the projection in a JSON body.
  const projection = query.view && options.projection && { projection: options.projection };
  return { source, query: { ...query, ...projection }, type };
}

/**
 * Relative to the page, so that it also works under a proxy's prefix.
 * @param {string} path
 * @param {Options} query
 */
export function urlTo(path, query = {}) {
  const url = new URL(`.${path}`, location.href);
  url.search ||= queryText(Object.entries(query));
  return url.href;
}

/**
 * Whether the request needs no body.
 * @param {Source} source
 */
export function isOnServer({ kind }) {
  return kind === "shape" || kind === "model";
}

/** @param {Drawing} drawing */
export function urlOf({ source, query, type }) {
  const steps = namesOf(source)[0]?.split("/") ?? [];
  const path = steps.filter((step) => !/^\.{0,2}$/.test(step)).map(encodeURIComponent);
  if (source.kind === "model") return urlTo(`/models/${path.join("/")}.${type}`, query);
  return urlTo(`/${source.kind === "shape" ? path.join("") : "render"}.${type}`, query);
}

/** @param {Drawing} drawing */
export function fileNameOf({ source, type }) {
  const name = namesOf(source).find((name) => !/\.(bin|mtl|png|jpe?g)$/i.test(name)) ?? "drawing";
  // A JSON answer must not overwrite the JSON mesh that it came from.
  return `${name.replace(/^.*\/|\.\w+$/g, "")}${type === "json" ? "-drawing" : ""}.${type}`;
}
