// The bytes behind a source: the user's files, and the examples that are packed into the page.
import { Failure } from "./transport.js";
/** @import { Source } from "../state/work.js" */

/**
 * All are kept, for Back. A File is a handle, and takes no memory.
 * @type {Map<string, File[]>}
 */
const heldFiles = new Map();

/**
 * @param {File[]} files
 * @returns {Source}
 */
export function hold(files) {
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  heldFiles.set(key, files);
  return { kind: "file", names: files.map(({ name }) => name), key };
}

/** @param {Source} source which has no size after a reload */
export function sizeOf(source) {
  const files = source.kind === "file" ? heldFiles.get(source.key) : undefined;
  return files?.reduce((sum, { size }) => sum + size, 0);
}

/** @param {string} name */
async function unpack(name) {
  const packed = document.querySelector(`script[data-example="${CSS.escape(name)}"]`)?.textContent;
  if (!packed) throw new Failure(404);
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new File([await new Response(stream).blob()], name);
}

/**
 * A browser refuses to read a folder, or a file that has changed since it was chosen. In a request
 * that would look like an outage.
 * @param {File} file
 */
async function checkReadable(file) {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Failure("unreadable", file.name);
    });
}

/** @param {Source} source */
export async function filesOf(source) {
  if (source.kind === "json") return [new File([source.text], "mesh.json")];
  if (source.kind === "example") return [await unpack(source.name)];
  const files = source.kind === "file" && heldFiles.get(source.key);
  if (!files) throw new Failure("no file");
  await Promise.all(files.map(checkReadable));
  return files;
}

/**
 * As the command sends it, so that the parts get the same names.
 * @param {Source} source
 */
export async function bodyOf(source) {
  const files = await filesOf(source);
  if (files.length === 1) return files[0];
  const form = new FormData();
  for (const file of files) form.append("file", file);
  return form;
}
