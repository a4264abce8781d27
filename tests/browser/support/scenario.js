// A test with a service and a page of its own. None may see an error in the console.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");
const { launch, openPage } = require("./browser.js");
const { Network } = require("./network.js");
const { startService } = require("./service.js");
const { Visit } = require("./visit.js");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "wireframe-browser-"));
/** By device. A browser takes seconds to start, so tests share them. */
const browsers = new Map();

after(async () => {
  await Promise.all([...browsers.values()].map(({ browser }) => browser.close()));
  fs.rmSync(scratch, { recursive: true });
});

async function browserFor(device) {
  const key = JSON.stringify(device);
  if (!browsers.has(key)) {
    const downloads = fs.mkdtempSync(`${scratch}/downloads-`);
    browsers.set(key, { browser: await launch(downloads, device), downloads });
  }
  return browsers.get(key);
}

/** `settings` are the server's variables, and `at` is the address to open. */
exports.scenario = (name, { settings, at, skip, ...device }, steps) =>
  test(name, { skip }, async (context) => {
    let service = await startService(settings);
    const network = await new Network().start(service.port);
    context.after(() => (network.stop(), service.stop()));
    const { browser, downloads } = await browserFor(device);
    const page = await openPage(browser, device);
    context.after(() => page.close());
    const visit = new Visit({
      page,
      network,
      downloads,
      folder: fs.mkdtempSync(`${scratch}/files-`),
    });
    const server = {
      stop: () => service.stop(),
      async start() {
        service = await startService(settings);
        network.port = service.port;
      },
    };
    await visit.open(at);
    await steps(visit, { page, network, server });
    assert.deepEqual(visit.faults, []);
  });
