// Sends a file once, and remembers where the server keeps it.
import { identityOf } from "../state/work.js";
import { bodyOf } from "./files.js";
import { urlTo } from "./request.js";
import { failedWith, send } from "./transport.js";
/** @import { Source } from "../state/work.js" */
/** @import { Task } from "./transport.js" */

/**
 * By a source's identity; null if the server will not keep it. Whoever has a path can draw the
 * model, so they stay out of the address, and outlast a reload in the tab's own storage.
 * @type {Map<string, string | null>}
 */
const uploadPaths = new Map(JSON.parse(tabStorage()?.getItem("uploads") ?? "[]"));
let takesUploads = true;

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null; // the user has blocked it
  }
}

/**
 * @param {Source} source
 * @param {Task} task
 */
async function upload(source, task) {
  const body = await bodyOf(source);
  try {
    const { blob } = await send(urlTo("/uploads"), body, task);
    return String(JSON.parse(await blob.text()).url);
  } catch (error) {
    if (failedWith(error, 403, 404, 405)) takesUploads = false;
    else if (!failedWith(error, 422) || !error.message.includes("(max-uploads)")) throw error;
    return null;
  }
}

/**
 * @param {Source} source
 * @param {Task} task
 * @returns {Promise<string | null>} null if the model must go with each request
 */
export async function uploadedPath(source, task) {
  if (!takesUploads || (source.kind !== "file" && source.kind !== "example")) return null;
  const identity = identityOf(source);
  if (!uploadPaths.has(identity)) {
    uploadPaths.set(identity, await upload(source, task));
    tabStorage()?.setItem("uploads", JSON.stringify([...uploadPaths]));
  }
  return uploadPaths.get(identity) ?? null;
}

/** @param {Source} source */
export function forgetUpload(source) {
  uploadPaths.delete(identityOf(source));
}
