// What the page knows of the API's options: which go together, and which belong to one model.
import { numberIn, significant } from "./numbers.js";

/**
 * By the API's names. The page adds `type=png`, for a picture that is shaded.
 * @typedef {Record<string, string>} Options
 */

/** The lengths that go with the pen, and the pen's default width on paper. */
export const PEN_LENGTHS = ["stroke_width", "outline_width", "hatch", "merge", "min_length"];
export const PEN_MM = 0.35;

const OF_ONE_VIEW = `view theta phi rho eye camera d target center projection spin period labels
  axes marks`.split(/\s+/);
const OF_A_SHEET = ["layout", "block"];
/** These suit any model. The others describe one, or how it is seen. */
const OF_THE_LOOK = `hidden tangent stroke stroke_width outline_width background fill type hatch
  slices highlight_fill page width height views layout`.split(/\s+/);
const KEYWORDS = `view views projection up lines hidden tangent page unit layout dimensions d crease
  section slices balloons type`.split(/\s+/);

/**
 * @param {Options} options
 * @param {(name: string, value: string) => unknown} keep
 * @returns {Options}
 */
export function filtered(options, keep) {
  return Object.fromEntries(Object.entries(options).filter(([name, value]) => keep(name, value)));
}

/**
 * @param {Options} options
 * @param {string[]} names
 */
export function without(options, names) {
  return filtered(options, (name) => !names.includes(name));
}

/** @param {string} name in any of the spellings that the API takes */
export function plainName(name) {
  return name.toLowerCase().replaceAll("-", "_");
}

/**
 * @param {string} name
 * @param {string} value
 */
export function plainValue(name, value) {
  return KEYWORDS.includes(name) ? value.trim().toLowerCase() : value;
}

/**
 * What another model takes over. A canvas in mm that is no page was cut to the last one.
 * @param {Options} options
 */
export function lookOf(options) {
  const plain =
    options.unit === "mm" ? changed(options, { unit: "", width: "", height: "" }) : options;
  return filtered(plain, (name) => OF_THE_LOOK.includes(name));
}

/** @param {Options} options */
export function inMillimetres({ page, views, unit }) {
  return Boolean(page || views || unit === "mm");
}

/** @param {Options} options */
export function showsTrueLengths({ views, view, theta, phi, projection, spin }) {
  if (views) return true;
  return Boolean(view) && view !== "iso" && projection !== "perspective" && !(theta || phi || spin);
}

/**
 * The others stay in the state, so that the camera is still there after a look at the sheet.
 * @param {Options} options
 */
export function inEffect(options) {
  const idle = options.views ? OF_ONE_VIEW : OF_A_SHEET;
  return without(options, showsTrueLengths(options) ? idle : [...idle, "dimensions"]);
}

/**
 * @param {Options} options
 * @param {string[]} names of lengths or points
 * @param {number} factor
 * @returns {Options}
 */
export function scaled(options, names, factor) {
  const times = (/** @type {string} */ text) => {
    const value = numberIn(text);
    return value === undefined ? text : significant(value * factor, 5);
  };
  const given = names.filter((name) => options[name]);
  const lengths = given.map((name) => [name, options[name].split(",").map(times).join(",")]);
  return { ...options, ...Object.fromEntries(lengths) };
}

/**
 * @param {Options} options
 * @param {Options} changes where an empty value removes the option
 */
export function changed(options, changes) {
  const result = filtered({ ...options, ...changes }, (_, value) => value);
  if (inMillimetres(result) === inMillimetres(options)) return result;
  // A line of 2 px must not become one of 2 mm.
  const kept = PEN_LENGTHS.filter((name) => !(name in changes));
  return scaled(result, kept, inMillimetres(result) ? PEN_MM : 1 / PEN_MM);
}
