// The work as the page's address, under the API's names.
import { optionsIn } from "./members.js";
import { plainName, plainValue, without } from "./options.js";
import { PYRAMID, namesOf, withText } from "./work.js";
/** @import { Options } from "./options.js" */
/** @import { Source, Work } from "./work.js" */

const SOURCE_NAMES = ["shape", "model", "example", "file", "json"];
const MESH_LISTS = ["vertices", "edges", "faces"];
/** Mail and chat programs cut longer links. */
const LONGEST_SHARED_JSON = 8000;

/** @param {string[][]} entries */
export function queryText(entries) {
  // These are safe in a query, and easier to read as they are.
  return String(new URLSearchParams(entries)).replace(/%(2C|3A|2F)/g, decodeURIComponent);
}

/**
 * Whether the address alone brings the model to someone else.
 * @param {Source} source
 */
export function isShareable(source) {
  return source.kind === "json"
    ? source.text.length <= LONGEST_SHARED_JSON
    : source.kind !== "file";
}

/**
 * JSON goes in the fragment, which no server limits or logs.
 * @param {Work} work
 */
export function addressOf({ source, query }) {
  const options = Object.entries(query);
  if (source.kind === "json") {
    const json = isShareable(source) ? encodeURIComponent(source.text.toWellFormed()) : "";
    return `?${queryText(options)}#json=${json}`;
  }
  const names = namesOf(source).length > 0 ? namesOf(source) : [""];
  return `?${queryText([...names.map((name) => [source.kind, name]), ...options])}`;
}

/**
 * A mesh in the query, as `/render` takes it, opens in the editor.
 * @param {URLSearchParams} query
 */
function meshText(query) {
  const lines = MESH_LISTS.filter((name) => query.get(name)).map((name) => {
    const list = query.get(name) ?? "";
    return `  "${name}": ${list.startsWith("[") ? list : `[[${list.split(";").join("], [")}]]`}`;
  });
  return `{\n${lines.join(",\n")}\n}`;
}

/**
 * @param {URL} url
 * @returns {Source}
 */
function sourceAt({ searchParams: query, hash }) {
  const text = new URLSearchParams(hash.slice(1)).get("json") ?? query.get("json");
  if (text !== null) return { kind: "json", text: text || PYRAMID };
  if (query.get("vertices")) return { kind: "json", text: meshText(query) };
  if (query.has("file"))
    return { kind: "file", names: query.getAll("file").filter(Boolean), key: "" };
  const kind = query.get("model") ? "model" : query.get("example") ? "example" : "shape";
  return { kind, name: query.get(kind) || "cube" };
}

/**
 * @param {string} text `eye` or `camera`, as a list or as JSON
 * @returns {Options} the options that it stands for; none if it is broken
 */
function membersOfGroup(text) {
  const list = text.match(/^\[?([^,{]+),([^,]+),([^,\]]+)\]?$/);
  return list ? { rho: list[1], theta: list[2], phi: list[3] } : optionsIn(text);
}

/**
 * The sliders set the camera's numbers one by one, which the API refuses beside a group of them.
 * @param {Options} options
 * @param {"camera" | "eye"} group
 */
function ungrouped(options, group) {
  const members = membersOfGroup(options[group] ?? "");
  return Object.keys(members).length > 0 ? { ...members, ...without(options, [group]) } : options;
}

/**
 * @param {URL} url
 * @returns {Work}
 */
export function workAt(url) {
  const entries = [...url.searchParams]
    .map(([name, value]) => [plainName(name), plainValue(plainName(name), value)])
    .filter(([name, value]) => value && ![...SOURCE_NAMES, ...MESH_LISTS].includes(name));
  const query = ungrouped(ungrouped(Object.fromEntries(entries), "camera"), "eye");
  const work = { source: sourceAt(url), query };
  return work.source.kind === "json" ? withText(work, work.source.text) : work;
}
