// Starts the system's own Chromium or Firefox, as BROWSER says.
const { execSync } = require("node:child_process");
const puppeteer = require("puppeteer-core");

const isFirefox = process.env.BROWSER === "firefox";

function installed(...names) {
  return execSync(names.map((name) => `command -v ${name}`).join(" || "), {
    encoding: "utf8",
  }).trim();
}

function launchFirefox(downloads, { dark, forcedColours, touch }) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? installed("firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "browser.download.open_pdf_attachments_inline": false,
      "pdfjs.disabled": true,
      "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
      "browser.display.document_color_use": forcedColours ? 2 : 1,
      ...(touch && { "dom.w3c_touch_events.enabled": 1, "ui.primaryPointerCapabilities": 1 }),
    },
  });
}

function launchChromium(downloads) {
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? installed("chromium", "chromium-browser"),
    args: process.getuid() === 0 ? ["--no-sandbox"] : [], // or it will not start as root
    downloadBehavior: { policy: "allow", downloadPath: downloads },
  });
}

/** Firefox takes its device from its preferences at the start, and Chromium for each page. */
async function openPage(browser, { dark, forcedColours, touch }) {
  const page = await browser.newPage();
  const size = touch
    ? { width: 375, height: 667, deviceScaleFactor: 2 }
    : { width: 1280, height: 800 };
  await page.setViewport({
    ...size,
    ...(touch && !isFirefox && { isMobile: true, hasTouch: true }),
  });
  if (isFirefox) return page;
  const features = [
    { name: "prefers-color-scheme", value: dark ? "dark" : "light" },
    { name: "forced-colors", value: forcedColours ? "active" : "none" },
  ];
  await (await page.createCDPSession()).send("Emulation.setEmulatedMedia", { features });
  return page;
}

module.exports = { launch: isFirefox ? launchFirefox : launchChromium, openPage, isFirefox };
