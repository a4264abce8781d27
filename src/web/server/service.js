// What the page asks of the server: drawings, facts about them, and its list of models.
import { withOptions } from "../state/work.js";
import { bodyOf } from "./files.js";
import { drawingOf, isOnServer, urlOf, urlTo } from "./request.js";
import { failedWith, send } from "./transport.js";
import { forgetUpload, uploadedPath } from "./uploads.js";
/** @import { ModelFacts, ViewFacts } from "../state/scene.js" */
/** @import { Work } from "../state/work.js" */
/** @import { Drawing } from "./request.js" */
/** @import { Answer, Task } from "./transport.js" */

/** More would make a menu too slow to open. */
const MOST_LISTED_MODELS = 10_000;

/**
 * @param {Drawing} drawing
 * @param {Task} task
 */
export async function draw(drawing, task) {
  const { source, query, type } = drawing;
  // An upload expires. If a new one is not found either, a balancer is choosing other replicas.
  for (let attempt = 0; attempt < 2; attempt++) {
    const path = await uploadedPath(source, task);
    if (!path) break;
    try {
      return await send(urlTo(`${path}.${type}`, query), null, task);
    } catch (error) {
      if (!failedWith(error, 404)) throw error;
      forgetUpload(source);
    }
  }
  return send(urlOf(drawing), isOnServer(source) ? null : await bodyOf(source), task);
}

/** @param {Answer} answer */
async function jsonOf({ blob }) {
  return JSON.parse(await blob.text());
}

/**
 * The request for what holds of the model whatever its options.
 * @param {Work} work
 * @returns {Drawing}
 */
export function modelQuestion(work) {
  const options = { lines: "listed", fields: "camera,mesh,edges,parts" };
  return { ...withOptions(withOptions(work, {}), options), type: "json" };
}

/**
 * @param {Work} work
 * @param {Task} task
 * @returns {Promise<ModelFacts>}
 */
export async function askAboutModel(work, task) {
  const { camera, mesh, edges, parts = [] } = await jsonOf(await draw(modelQuestion(work), task));
  return { ...mesh, listsEdges: edges.length > 0, parts, up: camera.up };
}

/**
 * @param {Work} work of one view
 * @param {Task} task
 * @returns {Promise<ViewFacts>}
 */
export async function askAboutView(work, task) {
  return jsonOf(await draw(drawingOf(work, "json", { fields: "camera" }), task));
}

/**
 * @param {Task} task
 * @returns {Promise<string[]>} none if the server does not list them
 */
export async function listModels(task) {
  const paths = [];
  try {
    for (let next = "/models/"; next && paths.length < MOST_LISTED_MODELS;) {
      /** @type {{models: {path: string}[], next: string}} */
      const page = await jsonOf(await send(urlTo(next), null, task));
      paths.push(...page.models.map(({ path }) => path));
      next = page.next;
    }
  } catch (error) {
    if (!failedWith(error, 403, 404)) throw error;
  }
  return paths;
}
