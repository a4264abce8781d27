// Which parts are shown and highlighted, to and from the API's patterns.
/** @import { Options } from "./options.js" */

/**
 * @param {string} glob in which `*` matches anything
 * @param {string} name
 */
function matchesGlob(glob, name) {
  const [first, ...pieces] = glob.split("*");
  const last = pieces.pop();
  if (last === undefined) return name === first;
  let end = name.startsWith(first) ? first.length : Infinity;
  for (const piece of pieces) {
    const found = end > name.length ? -1 : name.indexOf(piece, end);
    end = found < 0 ? Infinity : found + piece.length;
  }
  return end <= name.length - last.length && name.endsWith(last);
}

/**
 * @param {string[]} names
 * @param {string} pattern
 */
export function matching(names, pattern = "") {
  const globs = pattern.toLowerCase().split(",");
  return names.filter((name) => globs.some((glob) => matchesGlob(glob.trim(), name.toLowerCase())));
}

/**
 * A pattern cannot hold a comma, or a space at either end, so `*` stands for them.
 * @param {string[]} names
 */
export function patternOf(names) {
  return names.map((name) => name.replace(/,|^\s+|\s+$/g, "*")).join(",");
}

/**
 * @param {string[]} names of all parts
 * @param {Options} options
 */
export function shownParts(names, { only = "*", omit }) {
  const omitted = new Set(matching(names, omit));
  return matching(names, only).filter((name) => !omitted.has(name));
}

/**
 * By the shorter list, since a URL has a limit.
 * @param {string[]} names of all parts
 * @param {string[]} shown
 * @returns {Options}
 */
export function showing(names, shown) {
  const kept = new Set(shown);
  const hidden = names.filter((name) => !kept.has(name));
  if (hidden.length <= shown.length) return { only: "", omit: patternOf(hidden) };
  return { only: patternOf(shown), omit: "" };
}
