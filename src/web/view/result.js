// What can be taken away: the downloads, the command and the link.
import { commandOf, needsSaving } from "../server/command.js";
import { filesOf } from "../server/files.js";
import { drawingOf, fileNameOf, isOnServer, pictureType, urlOf, urlTo } from "../server/request.js";
import { draw } from "../server/service.js";
import { access, send } from "../server/transport.js";
import { addressOf, isShareable } from "../state/address.js";
import { decimals, sizeText } from "../state/numbers.js";
import { currentWork } from "../state/store.js";
import { namesOf } from "../state/work.js";
import { button, element, make, setText } from "./dom.js";
import { beginTask, failureNodes } from "./notices.js";
/** @import { FileType } from "../server/request.js" */
/** @import { Answer, Task } from "../server/transport.js" */
/** @import { Scene } from "../state/scene.js" */
/** @import { Work } from "../state/work.js" */

const commandBox = element("command");
const downloadButtons = element("downloads").querySelectorAll("button");

/**
 * @param {Blob} blob
 * @param {string} name
 */
function saveBlob(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Each download is a task of its own, which nothing but its Cancel button ends.
 * @param {string} name
 * @param {(task: Task) => Promise<{blob: Blob}>} fetchFile
 * @param {Work} work as it was at the click
 */
async function download(name, fetchFile, work) {
  const task = beginTask(element("transfers"), `Making ${name}…`);
  try {
    saveBlob((await fetchFile(task)).blob, name);
  } catch (error) {
    if (task.signal.aborted) return;
    const retry = () => download(name, fetchFile, work);
    const nodes = [
      make("strong", {}, `${name} was not saved.`),
      ...failureNodes(error, work, retry),
    ];
    const alert = make(
      "div",
      { className: "failure", role: "alert" },
      ...nodes,
      button("Dismiss", () => {}),
    );
    alert.onclick = ({ target }) => target instanceof HTMLButtonElement && alert.remove();
    element("transfers").append(alert);
  } finally {
    task.end();
  }
}

/**
 * The clipboard API is only for HTTPS and localhost, and this server often is neither.
 * @param {HTMLElement} pressed
 * @param {string} text
 */
function copyText(pressed, text) {
  const label = (pressed.dataset.label ??= pressed.textContent ?? "");
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection()?.selectAllChildren(pressed); // Safari copies only while something is selected
  setText(pressed, document.execCommand("copy") ? "Copied" : "Not copied");
  getSelection()?.removeAllRanges();
  document.oncopy = null;
  setTimeout(() => setText(pressed, label), 1500);
}

function shownDrawing() {
  return drawingOf(currentWork(), pictureType(currentWork()));
}

export function watchResult() {
  for (const pressed of downloadButtons) {
    pressed.onclick = () => {
      const drawing = drawingOf(currentWork(), /** @type {FileType} */ (pressed.value));
      download(fileNameOf(drawing), (task) => draw(drawing, task), currentWork());
    };
  }
  element("openapi-save").onclick = () =>
    download("openapi.json", (task) => send(urlTo("/openapi.json"), null, task), currentWork());
  element("save-input").onclick = () => {
    const { source } = shownDrawing();
    download(namesOf(source)[0], async () => ({ blob: (await filesOf(source))[0] }), currentWork());
  };
  element("copy").onclick = () => copyText(element("copy"), commandBox.textContent ?? "");
  element("share").onclick = () =>
    copyText(element("share"), new URL(addressOf(currentWork()), location.href).href);
}

/**
 * What a download would not have of the picture on show.
 * @param {Scene} scene
 */
function downloadNote({ options, settings }) {
  if (options.type === "png") return "Only a PNG can be shaded. For the others, set Faces to Flat.";
  if (options.spin) return "The SVG and the PNG turn. The others hold the first frame.";
  if (settings.fill !== "none" || options.highlight) return "A PNG also shades the coloured faces.";
  if (settings.lines === "outline" && !options.scale && !options.views)
    return "For cutting, set Size to True size.";
  return "";
}

/** @param {Scene} scene */
export function showResult(scene) {
  const drawing = shownDrawing();
  const { source } = drawing;
  const empty = namesOf(source).length === 0;
  setText(commandBox, empty ? "" : commandOf(drawing, access.token !== ""));
  element("copy", HTMLButtonElement).disabled = empty;
  for (const offered of downloadButtons) {
    offered.disabled =
      empty || (drawing.type === "png" && !["png", "json"].includes(offered.value));
    offered.classList.toggle("primary", offered.value === drawing.type);
  }
  setText(element("download-note"), downloadNote(scene));
  element("save-input").hidden = !needsSaving(source);
  setText(element("save-input"), `Save ${namesOf(source)[0]}`);
  element("share").hidden = !isShareable(source);
  const link = element("picture-link", HTMLAnchorElement);
  link.hidden = !isOnServer(source) || access.token !== "";
  link.href = urlOf(drawing);
}

/** @param {Answer | null} answer */
export function showTiming(answer) {
  if (!answer) return setText(element("timing"), "");
  const stages = [...answer.serverTiming.matchAll(/(\w+);dur=([\d.]+)/g)];
  const total = stages.reduce((sum, [, , time]) => sum + Number(time), 0);
  const server = stages.length > 0 ? [`server ${decimals(total, total < 10 ? 2 : 0)} ms`] : [];
  const trip = `round trip ${Math.round(answer.milliseconds)} ms`;
  setText(element("timing"), [sizeText(answer.blob.size), ...server, trip].join(" · "));
  element("timing").title = stages.map(([, name, time]) => `${name} ${time} ms`).join(", ");
}
