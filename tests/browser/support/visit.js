// The page as a user meets it.
const assert = require("node:assert/strict");
const { exec } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { promisify } = require("node:util");
const { until } = require("./until.js");

/** Runs in the page. Its policy forbids fetching a blob's URL, so the blobs are noted here. */
function noteBlobs() {
  const create = URL.createObjectURL;
  window.blobs = new Map();
  URL.createObjectURL = (blob) => {
    const url = create(blob);
    window.blobs.set(url, blob);
    return url;
  };
}

exports.Visit = class {
  faults = [];
  token = "";

  /** `folder` has the user's files, and is where the command runs. */
  constructor({ page, network, folder, downloads }) {
    Object.assign(this, { page, network, folder, downloads });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      // A refused request is logged too, and some tests are about those.
      if (
        ["error", "warn"].includes(message.type()) &&
        !message.text().startsWith("Failed to load resource")
      )
        this.faults.push(message.text());
    });
    this.ready = page.evaluateOnNewDocument(noteBlobs);
  }

  async open(address = "/") {
    await this.ready;
    await this.page.goto(this.network.origin + address);
  }

  /** Until the picture and the controls have caught up with the state. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await until(
      () => this.page.$eval("#stage", (stage) => stage.ariaBusy === "false"),
      "the picture",
    );
  }

  text(selector) {
    return this.page.$eval(selector, (found) => found.textContent);
  }

  /** Waits until the element shows such text. */
  async sees(selector, pattern) {
    const shown = (all) =>
      all
        .filter((one) => one.checkVisibility())
        .map((one) => one.textContent)
        .join("\n");
    let text;
    await until(
      async () => pattern.test((text = await this.page.$$eval(selector, shown))),
      pattern,
    ).catch(() => assert.match(text, pattern));
    return text;
  }

  isVisible(selector) {
    return this.page.$$eval(selector, (all) => all.some((one) => one.checkVisibility()));
  }

  box(selector) {
    return this.page.$eval(selector, (found) => found.getBoundingClientRect().toJSON());
  }

  // ---- The controls ----

  /** Whether the panel has the control, though perhaps under a closed heading. */
  async offers(name) {
    await this.settle();
    return this.page.$$eval(`[name="${name}"]`, (all) =>
      all.some((one) => !one.closest("[hidden]")),
    );
  }

  async value(name) {
    assert.ok(await this.offers(name), `there is no control ${name}`);
    return this.page.$$eval(`[name="${name}"]`, ([first, ...others]) => {
      if (first.type === "radio") return [first, ...others].find((radio) => radio.checked)?.value;
      return first.type === "checkbox" ? first.checked : first.value;
    });
  }

  async numbers() {
    const numbers = {};
    for (const name of ["rho", "theta", "phi", "d"])
      numbers[name] = Number(await this.value(`${name}-number`));
    return numbers;
  }

  async reveal(selector) {
    await this.page.$eval(selector, (found) => {
      found.closest("details")?.setAttribute("open", "");
      found.scrollIntoView({ block: "center" });
    });
  }

  async click(selector) {
    await this.reveal(selector);
    await this.page.click(selector);
  }

  /**
   * Waits for the button, and clicks it. On a new page the pointer can miss, and then it tries
   * again. A button that was hit gets no second click.
   */
  async press(label, within = "body") {
    const find = (root, text) => {
      const button = [...document.querySelectorAll(`${root} button`)].find(
        (one) => one.checkVisibility() && (one.ariaLabel ?? one.textContent) === text,
      );
      window.wasHit = false;
      button?.addEventListener("pointerdown", () => (window.wasHit = true), { once: true });
      return button;
    };
    await until(async () => {
      const button = (await this.page.evaluateHandle(find, within, label)).asElement();
      await button?.click();
      return button && this.page.evaluate(() => window.wasHit);
    }, `a click to reach "${label}"`);
  }

  /** Works a control of any kind. A slider is set through its number. */
  async set(name, value) {
    assert.ok(await this.offers(name), `there is no control ${name}`);
    const selector = `[name="${name}"]`;
    await this.reveal(selector);
    const type = await this.page.$eval(selector, (control) => control.type);
    if (type === "range") await this.set(`${name}-number`, value);
    else if (type === "radio") await this.page.click(`${selector}[value="${value}"]`);
    else if (type === "checkbox")
      (await this.value(name)) === value || (await this.page.click(selector));
    else if (type === "select-one")
      assert.deepEqual(await this.page.select(selector, value), [value]);
    else if (type === "text") {
      await this.page.$eval(selector, (field) => (field.focus(), field.select()));
      await this.page.keyboard.type(`${value}\n`);
    } else {
      const enter = (control, text) => {
        control.value = text;
        control.dispatchEvent(new Event("input", { bubbles: true }));
      };
      await this.page.$eval(selector, enter, value);
    }
  }

  async drag(right, down) {
    const { x, y, width, height } = await this.box("#stage");
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 10 });
    await this.page.mouse.up();
  }

  // ---- Files ----

  write(files) {
    for (const [name, content] of Object.entries(files))
      fs.writeFileSync(path.join(this.folder, name), content);
  }

  /** Takes the content of each file by its name. */
  async choose(files) {
    this.write(files);
    const chooser = await this.page.$("#file");
    await chooser.uploadFile(...Object.keys(files).map((name) => path.join(this.folder, name)));
  }

  async drop(files) {
    this.write(files);
    await this.page.evaluate((texts) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts))
        dataTransfer.items.add(new File([text], name));
      const drop = Object.defineProperty(new DragEvent("drop"), "dataTransfer", {
        value: dataTransfer,
      });
      document.dispatchEvent(drop);
    }, files);
  }

  /** Waits for the browser to have saved the file. */
  async saved(name) {
    const file = path.join(this.downloads, name);
    const unfinished = () =>
      fs.readdirSync(this.downloads).some((other) => /\.(part|crdownload)$/.test(other));
    await until(() => fs.statSync(file, { throwIfNoEntry: false })?.size && !unfinished(), name);
    const bytes = fs.readFileSync(file);
    fs.rmSync(file);
    return bytes;
  }

  async download(name) {
    await this.click(`#downloads [value=${path.extname(name).slice(1)}]`);
    return this.saved(name);
  }

  // ---- What follows from the state ----

  command() {
    return this.text("#command");
  }

  /** The options in the command on show. */
  async options() {
    return Object.fromEntries(new URL((await this.command()).match(/http:[^' ]*/)[0]).searchParams);
  }

  /** Once the address has these options, and no others. */
  async hasAddress(expected) {
    let found;
    const agrees = async () => {
      found = Object.fromEntries(
        new URLSearchParams(await this.page.evaluate(() => location.search)),
      );
      return (
        JSON.stringify(Object.entries(found).sort()) ===
        JSON.stringify(Object.entries(expected).sort())
      );
    };
    await until(agrees, "the address").catch(() => assert.deepEqual(found, expected));
  }

  /** Runs the command on show in a shell, and gives the file that it writes. */
  async run() {
    const command = await this.command();
    const env = { PATH: process.env.PATH, WIREFRAME_TOKEN: this.token };
    const shell = (line) =>
      promisify(exec)(line, { cwd: this.folder, env, encoding: "buffer", maxBuffer: 1e8 });
    await shell(command);
    return (await shell(`cat -- ${command.slice(command.lastIndexOf(" -o ") + 4)}`)).stdout;
  }

  /** The bytes of the picture on show. */
  async shown() {
    await this.settle();
    assert.equal(
      await this.text("#error"),
      "",
      `${await this.command()}: ${await this.text("#error")}`,
    );
    const dataUrl = await this.page.$eval("#picture", (image) => {
      const reader = new FileReader();
      reader.readAsDataURL(window.blobs.get(image.src));
      return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
    });
    return Buffer.from(dataUrl.split(",")[1], "base64").toString("latin1");
  }

  /** The same, checked against what the command gives. */
  async picture() {
    const shown = await this.shown();
    assert.ok(
      shown === (await this.run()).toString("latin1"),
      `${await this.command()} draws something else`,
    );
    return shown;
  }

  /** What the service itself answers. */
  async fetch(target, body) {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    const url = `http://127.0.0.1:${this.network.port}${target}`;
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers });
    const text = Buffer.from(await response.arrayBuffer()).toString("latin1");
    assert.ok(response.ok, text);
    return text;
  }

  /** The picture's numbers: its command, asked for JSON. */
  async facts(fields, body) {
    const { pathname, searchParams } = new URL((await this.command()).match(/http:[^' ]*/)[0]);
    searchParams.set("fields", fields);
    return JSON.parse(
      await this.fetch(`${pathname.replace(/\w+$/, "json")}?${searchParams}`, body),
    );
  }

  async screenshot(name) {
    const folder = `build/screenshots/${process.env.BROWSER ?? "chromium"}`;
    fs.mkdirSync(folder, { recursive: true });
    await this.page.screenshot({ path: `${folder}/${name}.png` });
  }
};
