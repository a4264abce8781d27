// Keeps the picture in step with the controls. The server draws every frame; whatever changes
// while it does is folded into the next request, so the latest always wins.

const stage = element("stage", HTMLElement);
const picture = element("picture", HTMLImageElement);
const errorBox = element("error", HTMLElement);
const commandBox = element("command", HTMLElement);
const tokenDialog = element("token-dialog", HTMLDialogElement);
const transport = new Transport();
const camera = new Camera();

/** @type {File | null} */
let chosenFile = null;
/** Counts the changes that make a report of the server's camera out of date. */
let framing = 0;
let stale = false;

/** @returns {Source} */
function currentSource() {
  const kind = control("source").value;
  if (kind === "json") return { json: control("json").value };
  return kind === "file" && chosenFile ? { file: chosenFile } : { shape: control("shape").value };
}

/**
 * @param {Output} output
 * @returns {Drawing}
 */
function currentDrawing(output) {
  const onPage = control("page").value !== "";
  const density = output === "png" && !onPage ? clamp(Math.round(devicePixelRatio), 1, 2) : 1;
  const [width, height] = [stage.clientWidth * density, stage.clientHeight * density];
  const options = {
    ...camera.options(onPage ? null : { width, height }),
    ...panelOptions(output, density),
    ...(onPage ? {} : { width: `${width}`, height: `${height}` }),
  };
  return { source: currentSource(), output, options };
}

// ---- Telling the user ----

/** @param {number} bytes */
function sizeText(bytes) {
  if (bytes < 1e3) return `${bytes} bytes`;
  return bytes < 1e6 ? `${tenths(bytes / 1e3)} kB` : `${tenths(bytes / 1e6)} MB`;
}

/** @param {Answer} answer */
function timingText({ serverTiming, milliseconds, blob }) {
  const entries = [...(serverTiming ?? "").matchAll(/(\w+);dur=([\d.]+)/g)];
  const total = entries.reduce((sum, [, , time]) => sum + +time, 0);
  const shown = (/** @type {number} */ time) => time.toFixed(time < 10 ? 2 : 0);
  return [
    entries.length > 0 && `server ${shown(total)} ms`,
    `round trip ${Math.round(milliseconds)} ms`,
    sizeText(blob.size),
    entries.length > 1 && entries.map(([, name, time]) => `${name} ${shown(+time)}`).join(", "),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {number} sent
 * @param {number} total
 */
function showProgress(sent, total) {
  const bar = element("progress", HTMLProgressElement);
  const uploading = sent < total;
  element("notice-text", HTMLElement).textContent = uploading
    ? `Uploading ${sizeText(sent)} of ${sizeText(total)}`
    : "Drawing…";
  if (uploading) bar.value = sent / total;
  else bar.removeAttribute("value");
}

/** @param {unknown} error */
function showFailure(error) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  const refused = error instanceof Failure && error.status === 401;
  errorBox.textContent = refused ? "This server needs a token." : error.message;
  errorBox.hidden = false;
  if (!refused || tokenDialog.open) return;
  element("token-note", HTMLElement).textContent = transport.token
    ? "That token was not accepted. Try again."
    : "Enter the value of its WIREFRAME_TOKEN. The page forgets it when you leave.";
  tokenDialog.showModal();
  element("token", HTMLInputElement).select();
}

/**
 * Sends a request, and shows its progress if it takes long enough to notice.
 * @param {Drawing} request
 */
async function ask(request) {
  const notice = element("notice", HTMLElement);
  showProgress(0, 0);
  const timer = setTimeout(() => {
    errorBox.hidden = true;
    notice.hidden = false;
  }, 250);
  try {
    return await transport.send(request);
  } finally {
    clearTimeout(timer);
    notice.hidden = true;
  }
}

// ---- Frames ----

async function moveCamera() {
  const asked = framing;
  /** @type {CameraReport | null} */
  let report = null;
  if (camera.needsReport) {
    const request = currentDrawing("json");
    request.options.fields = "camera";
    report = JSON.parse(await (await ask(request)).blob.text());
  }
  camera.advance(asked === framing ? report : null);
  // Turning leaves a named view, but not the projection that came with it.
  if (camera.isTurned && control("view").value) {
    control("view").value = "";
    control("projection").value = camera.projection ?? "";
  }
}

/**
 * @param {Drawing} request
 * @param {string} timing
 */
function showRequest(request, timing) {
  const command = commandOf(request, transport.token !== "");
  commandBox.textContent = command;
  element("command-label", HTMLElement).textContent = command.startsWith("curl") ? "curl" : "URL";
  const line = element("timing", HTMLElement);
  line.textContent = line.title = timing; // a narrow window cuts off the stages
}

async function drawFrame() {
  await moveCamera();
  const request = currentDrawing(control("shaded").checked ? "png" : "svg");
  const answer = await ask(request).catch((error) => {
    if (error instanceof Failure) showRequest(request, "");
    throw error;
  });
  // As an image, nothing in the answer can run or touch the page.
  const previous = picture.src;
  picture.src = URL.createObjectURL(answer.blob);
  await picture.decode();
  URL.revokeObjectURL(previous);
  picture.alt = `The drawing ${fileNameOf(request)}`;
  picture.classList.toggle("clear", request.options.background === "none");
  picture.classList.toggle("page", "page" in request.options);
  errorBox.hidden = true;
  showRequest(request, timingText(answer));
}

async function redraw() {
  stale = true;
  if (stage.ariaBusy === "true") return;
  stage.ariaBusy = "true";
  while (stale) {
    stale = false;
    await drawFrame().catch(showFailure);
  }
  stage.ariaBusy = "false";
}

// ---- What the user does ----

/** @param {Motion} motion */
function move(motion) {
  camera.move(motion);
  redraw();
}

function fit() {
  framing++;
  camera.fit();
  redraw();
}

/** @param {string} name of the control that changed */
function changed(name) {
  if (name === "stroke" || name === "background") coloursPicked = true;
  if (name === "background") control("transparent").checked = false;
  if (name === "fill") control("shaded").checked = true;
  if (name === "view") control("projection").value = "";
  // The last mesh may be large, and nobody is waiting for it now.
  if (name === "source") transport.abort();
  if (["source", "shape", "view"].includes(name)) camera.reset();
  if (["page", "up"].includes(name)) camera.fit();
  if (["source", "shape", "view", "page", "up"].includes(name)) framing++;
  refreshPanel();
  redraw();
}

/** @param {FileList | null | undefined} files */
function openFile(files) {
  if (!files?.length) return;
  chosenFile = files[0];
  element("file-name", HTMLElement).textContent = `${chosenFile.name} (${sizeText(chosenFile.size)})`;
  control("source").value = "file";
  changed("source");
}

/** @param {HTMLButtonElement} button */
async function download(button) {
  const request = currentDrawing(/** @type {Output} */ (button.value));
  const link = document.createElement("a");
  link.href = URL.createObjectURL((await ask(request)).blob);
  link.download = fileNameOf(request);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function copyCommand() {
  const button = element("copy", HTMLButtonElement);
  getSelection()?.selectAllChildren(commandBox);
  // The clipboard API is only for HTTPS and localhost, and this server often is neither.
  if (document.execCommand("copy")) button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function watchFiles() {
  const input = element("file", HTMLInputElement);
  input.onchange = () => {
    openFile(input.files);
    input.value = ""; // so that the same file can be chosen again once it has been edited
  };
  /** @param {DragEvent} event */
  const hover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openFile(event.dataTransfer.files);
  };
  document.ondragover = document.ondragleave = document.ondrop = hover;
}

transport.onUpload = showProgress;
watchPointers(stage, move);
watchKeys(stage, move, fit);
watchFiles();
panel.addEventListener("submit", (event) => event.preventDefault());
panel.addEventListener("input", ({ target }) => {
  const { name } = /** @type {HTMLInputElement} */ (target);
  if (name) changed(name);
});
darkMode.onchange = () => changed("");
element("zoom-in", HTMLElement).onclick = () => move({ zoom: ZOOM_STEP });
element("zoom-out", HTMLElement).onclick = () => move({ zoom: 1 / ZOOM_STEP });
element("fit", HTMLElement).onclick = fit;
element("copy", HTMLElement).onclick = copyCommand;
for (const button of element("downloads", HTMLElement).querySelectorAll("button"))
  button.onclick = () => download(button).catch(showFailure);
element("token-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  transport.token = element("token", HTMLInputElement).value.trim();
  tokenDialog.close();
  redraw();
};

refreshPanel();
new ResizeObserver(redraw).observe(stage); // which also asks for the first frame
