// Where the model comes from: a shape, files, the server's folder, or JSON.
import { hold, sizeOf } from "../server/files.js";
import { membersOf } from "../state/members.js";
import { sizeText } from "../state/numbers.js";
import { currentWork, parkedWork, setWork, tabOf } from "../state/store.js";
import { PYRAMID, SHAPES, namesOf, withSource } from "../state/work.js";
import { element, setChoices, setText } from "./dom.js";
/** @import { Scene } from "../state/scene.js" */
/** @import { Source } from "../state/work.js" */

/** Longer text makes the editor slow. */
const LONGEST_EDITED_FILE = 200_000;

/** @type {string[]} */
let storedModels = [];

/** @param {Source} source */
function openSource(source) {
  const work = currentWork();
  // After a look at another tab, the file that was here may be chosen again.
  const parked = parkedWork(tabOf(source));
  const again = parked && String(namesOf(parked.source)) === String(namesOf(source));
  setWork(withSource(again ? parked : work, source));
}

/** @param {string} tab */
function openTab(tab) {
  const parked = parkedWork(tab);
  if (parked) setWork(parked);
  else if (tab === "json") openSource({ kind: "json", text: PYRAMID });
  else if (tab === "file") openSource({ kind: "file", names: [], key: "" });
  else if (tab === "model") openSource({ kind: "model", name: storedModels[0] });
  else openSource({ kind: "shape", name: "cube" });
}

/**
 * A JSON mesh opens in the editor, where the options that it holds can be seen.
 * @param {File[]} files
 */
async function openFiles(files) {
  if (files.length === 0) return;
  const editable =
    files.length === 1 && /\.json$/i.test(files[0].name) && files[0].size <= LONGEST_EDITED_FILE;
  const text = editable ? await files[0].text().catch(() => "") : "";
  const isMesh = text && membersOf(text).some(({ name }) => name === "vertices");
  openSource(isMesh ? { kind: "json", text } : hold(files));
}

function watchDrops() {
  /** @param {DragEvent} event */
  const hover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openFiles([...event.dataTransfer.files]);
  };
  document.ondragover = document.ondragleave = document.ondrop = hover;
}

export function watchSources() {
  for (const radio of element("tabs").querySelectorAll("input"))
    radio.onchange = () => openTab(radio.value);
  for (const kind of /** @type {const} */ (["shape", "model"])) {
    const select = element(kind, HTMLSelectElement);
    select.onchange = () => openSource({ kind, name: select.value });
  }
  const input = element("file", HTMLInputElement);
  input.onchange = () => {
    openFiles([...(input.files ?? [])]);
    input.value = ""; // so that the same file can be chosen again once it has been edited
  };
  watchDrops();
}

/** @param {string[]} paths */
export function setStoredModels(paths) {
  storedModels = paths;
}

/** @param {Scene} scene */
function fileSummary({ source, model }) {
  const bytes = sizeOf(source);
  const facts = [
    source.kind === "example" && "An example",
    bytes !== undefined && sizeText(bytes),
    model && `${model.triangles.toLocaleString("en")} triangle${model.triangles === 1 ? "" : "s"}`,
  ].filter(Boolean);
  if (namesOf(source).length === 0) return "STL, OBJ, 3MF, glTF, GLB, PLY, OFF, STEP or zip";
  return `${facts.join(" · ")}\nChoose or drop another`.trim();
}

/** @param {Scene} scene */
export function showSources(scene) {
  const { source } = scene;
  const tab = tabOf(source);
  for (const radio of element("tabs").querySelectorAll("input"))
    radio.checked = radio.value === tab;
  element("stored-tab").hidden =
    storedModels.length === 0 && tab !== "model" && !parkedWork("model");
  for (const part of document.querySelectorAll("[data-tab]"))
    part.toggleAttribute("hidden", part.getAttribute("data-tab") !== tab);
  if (source.kind === "shape" || source.kind === "model") {
    const choices = (source.kind === "shape" ? SHAPES : storedModels).map((name) => [name, name]);
    setChoices(element(source.kind, HTMLSelectElement), choices, source.name);
  } else if (tab === "file") {
    setText(
      element("file-name"),
      namesOf(source).join(", ") || "Choose files, or drop them anywhere",
    );
    setText(element("file-facts"), fileSummary(scene));
  }
}
