// Wires the page together: input changes the state, and all that is shown follows from it.
import { Preview } from "./server/preview.js";
import { listModels } from "./server/service.js";
import { failedWith } from "./server/transport.js";
import { sceneOf } from "./state/scene.js";
import { currentWork, startStore } from "./state/store.js";
import { identityOf } from "./state/work.js";
import { button, element } from "./view/dom.js";
import { markFault, showEditor, watchEditor } from "./view/editor.js";
import { watchGallery } from "./view/gallery.js";
import { beginTask, failureNodes } from "./view/notices.js";
import { makePanel } from "./view/panel.js";
import { showResult, showTiming, watchResult } from "./view/result.js";
import { setStoredModels, showSources, watchSources } from "./view/sources.js";
import { clearPicture, showPicture, showStage, watchStage } from "./view/stage.js";
import { watchToken } from "./view/token.js";
/** @import { Work } from "./state/work.js" */

const preview = new Preview({
  async showPicture(answer, work, signal) {
    await showPicture(answer, work, signal);
    showTiming(answer);
    findStoredModels();
  },
  clearPicture() {
    clearPicture();
    showTiming(null);
  },
  showError,
  showFacts,
  beginTask: () => beginTask(element("progress"), "Drawing…"),
  showBusy: (busy) => (element("stage").ariaBusy = String(busy)),
});
const panel = makePanel(sceneNow);
let modelsAsked = false;
/** Whose parts have been brought into view. */
let introduced = "";

function sceneNow() {
  return sceneOf(currentWork(), preview.facts);
}

function showScene() {
  const scene = sceneNow();
  showSources(scene);
  showEditor(scene.source);
  panel.show();
  showStage(scene);
  showResult(scene);
}

function showFacts() {
  const { source, model } = sceneNow();
  if (model && model.parts.length > 1 && introduced !== identityOf(source)) {
    introduced = identityOf(source);
    panel.open("Parts and section");
  }
  showScene();
}

function refresh() {
  preview.refresh();
  showScene();
}

/**
 * @param {unknown} error
 * @param {Work} work
 */
function showError(error, work) {
  const box = element("error");
  const goToFault = markFault(error, work.source);
  box.replaceChildren(...(error ? failureNodes(error, work, refresh) : []));
  if (goToFault) box.append(button("Show me", goToFault));
  box.classList.toggle("failure", !failedWith(error, "no file", "cancelled"));
  box.hidden = !error;
  if (failedWith(error, "no file")) findStoredModels();
}

/** Once the server is known to answer, and again later if this fails. */
async function findStoredModels() {
  if (modelsAsked) return;
  modelsAsked = true;
  try {
    setStoredModels(await listModels({ signal: new AbortController().signal }));
    showScene();
  } catch {
    modelsAsked = false;
  }
}

watchSources();
watchEditor();
watchGallery(panel.unfold);
watchStage(sceneNow);
watchResult();
watchToken(refresh);
startStore(refresh);
panel.unfold();
