// Reads and rewrites the options in the text of a JSON mesh, and leaves the rest as it was typed.
import { plainName, plainValue } from "./options.js";
/** @import { Options } from "./options.js" */

/** @typedef {{name: string, start: number, valueStart: number, end: number}} Member */

const NOT_OPTIONS = `vertices edges faces name id description comment metadata normals uvs
  colors`.split(/\s+/);

/** @param {string} text */
function isJsonObject(text) {
  try {
    return JSON.parse(text)?.constructor === Object;
  } catch {
    return false;
  }
}

/** @param {string} text a JSON object */
function scanMembers(text) {
  /** @type {Member[]} */
  const members = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g)) {
    const last = members.at(-1);
    if (depth === 1 && token[0] === '"') start = index;
    if (depth === 1 && token === ":") {
      const name = plainName(JSON.parse(text.slice(start, index)));
      const valueStart = text.length - text.slice(index + 1).trimStart().length;
      members.push({ name, start, valueStart, end: valueStart });
    }
    if (depth === 1 && last && ",}".includes(token))
      last.end = text.slice(0, index).trimEnd().length;
    depth += "{[".includes(token) ? 1 : "}]".includes(token) ? -1 : 0;
  }
  return members;
}

/** A drag asks about the same text many times, and it may be long. */
let scanned = { text: "", members: /** @type {Member[]} */ ([]) };

/** @param {string} text which has none while it is broken */
export function membersOf(text) {
  if (text !== scanned.text)
    scanned = { text, members: isJsonObject(text) ? scanMembers(text) : [] };
  return scanned.members;
}

/**
 * As it would be written in a query.
 * @param {string} text
 * @param {Member} member
 */
function memberValue(text, { name, valueStart, end }) {
  const value = JSON.parse(text.slice(valueStart, end)) ?? "";
  return plainValue(name, value.constructor === Object ? JSON.stringify(value) : String(value));
}

/** @param {Member} member */
function isOption({ name }) {
  return !NOT_OPTIONS.includes(name);
}

/**
 * @param {string} text
 * @returns {Options}
 */
export function optionsIn(text) {
  const entries = membersOf(text)
    .filter(isOption)
    .map((member) => [member.name, memberValue(text, member)]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/**
 * Gives the options that the text has their values in `options`, and removes those with none.
 * @param {string} text
 * @param {Options} options
 */
export function rewritten(text, options) {
  const members = membersOf(text);
  if (members.length === 0) return text;
  let inside = "";
  members.forEach((member, i) => {
    const [was, value] = isOption(member)
      ? [memberValue(text, member), options[member.name] ?? ""]
      : [];
    if (was && !value) return;
    if (inside) inside += text.slice(members[i - 1].end, member.start);
    inside += text.slice(member.start, value === was ? member.end : member.valueStart);
    if (value !== was) inside += String(Number(value)) === value ? value : JSON.stringify(value);
  });
  return text.slice(0, members[0].start) + inside + text.slice(members[members.length - 1].end);
}
