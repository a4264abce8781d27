// The playground in headless Chromium, against the real program. Run with `make browser-test`.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { chromium } = require("playwright-core");
const { startServer } = require("./server.js");

const BRACKET = "docs/examples/bracket.stl";
const CHROMIUM =
  process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim();

/** The page as a user meets it. */
class Visit {
  constructor(page, server) {
    Object.assign(this, { page, server, requests: [], faults: [] });
    page.on("request", (request) => request.url().startsWith("http") && this.requests.push(request));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      // A refused request is logged too, and some tests are about those.
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        this.faults.push(message.text());
    });
  }

  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector('#stage[aria-busy="false"]');
  }

  async command() {
    await this.settle();
    return this.page.textContent("#command");
  }

  /** The query of the URL or curl line on show. */
  async options() {
    const [url] = (await this.command()).match(/http:[^' ]*/);
    return Object.fromEntries(new URL(url).searchParams);
  }

  /** The picture on show, fetched again by the command beside it. */
  async picture() {
    await this.settle();
    assert.ok(await this.page.isHidden("#error"), await this.page.textContent("#error"));
    assert.ok(await this.page.$eval("#picture", (image) => image.naturalWidth > 0));
    assert.ok((await this.command()).includes(this.requests.at(-1).url()));
    return this.runCommand();
  }

  /** What the URL or curl line on show gives, run beside the chosen file. */
  async runCommand() {
    const command = await this.command();
    const line = command.startsWith("curl") ? command.replace(/ -o .*$/, "") : `curl '${command}'`;
    return execSync(`${line} --silent --fail --noproxy '*'`, {
      cwd: this.folder ?? path.dirname(BRACKET),
      env: { ...process.env, WIREFRAME_TOKEN: this.token ?? "" },
    });
  }

  async drag(right, down) {
    const { x, y, width, height } = await this.page.locator("#stage").boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 20 });
    await this.page.mouse.up();
  }

  async download(label) {
    const started = this.page.waitForEvent("download");
    await this.page.locator("#downloads").getByRole("button", { name: label }).click();
    const file = await started;
    return { name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path()) };
  }

  async screenshot(name) {
    await this.page.screenshot({ path: `build/screenshots/${name}.png`, fullPage: true });
  }
}

/** A test with a server and a browser of its own. No test may see a script error or leave the server. */
function scenario(name, { settings, ...device }, steps) {
  test(name, async (context) => {
    const server = await startServer(settings);
    context.after(server.stop);
    const browser = await chromium.launch({ executablePath: CHROMIUM });
    context.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...device });
    const visit = new Visit(page, server);
    await page.goto(server.origin);
    await visit.settle();
    await steps(visit, page);
    assert.deepEqual(visit.faults, []);
    for (const request of visit.requests) assert.equal(new URL(request.url()).origin, server.origin);
  });
}

scenario("orbiting and zooming", {}, async (visit, page) => {
  const first = await visit.picture();
  await visit.screenshot("start");

  let [inFlight, most] = [0, 0];
  await page.route("**/torus.*", async (route) => {
    most = Math.max(most, ++inFlight);
    await new Promise((resolve) => setTimeout(resolve, 150));
    inFlight--;
    await route.continue();
  });
  const before = visit.requests.length;
  const { height } = await visit.options();
  await visit.drag(height / 4, height / 10);
  const turned = await visit.options();
  // From theta 0.5 and phi 1; the shorter side is half a turn.
  assert.ok(Math.abs(parseFloat(turned.theta) - (28.65 - 45)) < 0.5, turned.theta);
  assert.ok(Math.abs(parseFloat(turned.phi) - (57.3 - 18)) < 0.5, turned.phi);
  assert.equal(most, 1);
  assert.ok(visit.requests.length - before < 20, "moves are folded together");
  assert.notDeepEqual(await visit.picture(), first);

  await page.mouse.wheel(0, -300);
  await page.waitForRequest("**/torus.*");
  assert.ok((await visit.options()).d > turned.d * 1.2);
});

scenario("a file, its options and its downloads", {}, async (visit, page) => {
  await page.setInputFiles("#file", BRACKET);
  await page.getByLabel("View").selectOption("iso");
  await page.getByLabel("Dash").check();
  assert.match(await visit.command(), /^curl --data-binary @bracket\.stl '.*view=iso.*hidden=dash/);
  assert.match(await page.textContent("#timing"), /server [\d.]+ ms/);
  const svg = await visit.picture();
  assert.match(svg.toString(), /class="hidden"/);
  await visit.screenshot("file");
  assert.deepEqual(await visit.download("SVG"), { name: "bracket.svg", bytes: svg });
  assert.equal(JSON.parse((await visit.download("JSON")).bytes).mesh.triangles, fs.readFileSync(BRACKET).readUInt32LE(80));

  await page.getByLabel("Remove").check();
  await page.getByLabel("Shaded").check();
  await visit.drag(40, 0);
  assert.equal((await visit.options()).projection, "orthographic");
  const png = await visit.picture();
  await visit.screenshot("shaded");
  assert.deepEqual(await visit.download("PNG"), { name: "bracket.png", bytes: png });
  assert.match((await visit.download("SVG")).bytes.toString(), /^<svg/);

  await page.getByLabel("Shaded").uncheck();
  await page.getByLabel("Size").selectOption("a4-landscape");
  assert.match((await visit.picture()).toString(), /width="297mm" height="210mm"/);
  await visit.screenshot("page");
});

scenario("a dropped file whose name is markup and shell", {}, async (visit, page) => {
  const name = "<b>it's $(echo).obj";
  const text = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  assert.ok((await page.textContent("#file-name")).startsWith(name));
  visit.folder = fs.mkdtempSync(path.join(os.tmpdir(), "wireframe-"));
  fs.writeFileSync(path.join(visit.folder, name), text);
  assert.match((await visit.picture()).toString(), /<path/);
  fs.rmSync(visit.folder, { recursive: true });
});

scenario("a slow upload shows its progress", {}, async (visit, page) => {
  const network = await page.context().newCDPSession(page);
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", {
    offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 400e3,
  });
  const buffer = Buffer.concat([fs.readFileSync(BRACKET), Buffer.alloc(700e3)]);
  await page.setInputFiles("#file", { name: "part.stl", mimeType: "model/stl", buffer });
  await page.getByText(/^Uploading .* of 735\.4 kB/).waitFor();
  await visit.screenshot("uploading");
  await visit.settle();
  assert.ok(await page.isHidden("#notice"));
});

scenario("bad input and a lost server are explained", {}, async (visit, page) => {
  const buffer = Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
  await page.setInputFiles("#file", { name: "broken.obj", mimeType: "text/plain", buffer });
  assert.match(await page.getByRole("alert").innerText(), /line 4/);
  await visit.screenshot("error");

  await page.getByRole("radio", { name: "JSON" }).check();
  assert.match((await visit.picture()).toString(), /<path/);
  await visit.screenshot("json");
  await page.getByLabel("JSON request").fill('{"vertices": [[0,0,0]], "edges": [[0,7]]}');
  assert.match(await page.getByRole("alert").innerText(), /edges\[0\]/);

  await visit.server.stop();
  await page.getByRole("radio", { name: "Shape" }).check();
  await page.getByRole("combobox", { name: "Shape" }).selectOption("cube"); // not in the cache
  await page.getByText("The server cannot be reached").waitFor();
});

const token = "correct-horse-battery-staple";
scenario("a token is asked for", { settings: { WIREFRAME_TOKEN: token } }, async (visit, page) => {
  await visit.screenshot("token");
  await page.keyboard.type("wrong\n");
  await page.getByText("That token was not accepted").waitFor();
  await page.keyboard.type(`${token}\n`);
  visit.token = token;
  assert.match((await visit.picture()).toString(), /<path/);
  assert.ok(!(await page.content()).includes(token));
});

scenario("the keyboard alone", {}, async (visit, page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return visit.options();
  };
  const turned = await press("Tab", "Tab", "ArrowLeft", "ArrowLeft", "ArrowUp");
  assert.deepEqual([turned.theta, turned.phi], ["38.6deg", "62.3deg"]);
  assert.ok(Math.abs((await press("+")).d / turned.d - 1.25) < 0.01);
  assert.ok((await press("Shift+ArrowRight")).center);
  assert.equal((await press("0")).d, "fit");
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "ArrowUp");
  assert.match(await visit.command(), /\/cylinder\.svg/);
});

const phone = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
scenario("a phone", phone, async (visit, page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await visit.screenshot("phone");
  const screen = await page.context().newCDPSession(page);
  const gesture = async (from, to) => {
    for (const [type, xs] of [["touchStart", from], ["touchMove", to], ["touchEnd", []]])
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
    return visit.options();
  };
  const turned = await gesture([150], [220]);
  assert.ok(parseFloat(turned.theta) < 0);
  const pinched = await gesture([150, 200], [125, 225]);
  assert.ok(Math.abs(pinched.d / turned.d - 2) < 0.05);
  assert.equal(pinched.theta, turned.theta);
});

scenario("dark mode", { colorScheme: "dark" }, async (visit, page) => {
  const lightness = (hex) => parseInt(hex.slice(0, 2), 16);
  const { stroke, background } = await visit.options();
  assert.ok(lightness(stroke) > 200 && lightness(background) < 50);
  await page.setInputFiles("#file", BRACKET);
  await visit.picture();
  await visit.screenshot("dark");
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForSelector('#command:not(:has-text("stroke="))');
});
