// The downloads and the command.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { BRACKET, TRIANGLE, assertNear } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");
const { until } = require("./support/until.js");

/** The red, green, blue and alpha of a PNG's top left pixel, as the browser decodes it. */
function cornerOf(page, png) {
  return page.evaluate(
    async (bytes) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...canvas.getImageData(0, 0, 1, 1).data];
    },
    [...png],
  );
}

/** Presses a button, and gives what it put on the clipboard. */
async function copied(visit, page, label) {
  await visit.press(label);
  await visit.sees("#takeaways", /Copied/);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("textarea"), { id: "paste" })),
  );
  await page.focus("#paste");
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  return page.$eval("#paste", (area) => (area.remove(), area.value));
}

scenario(
  "each type is downloaded",
  { at: "/?example=bracket.stl&view=top&page=a4&scale=2:1" },
  async (visit) => {
    await visit.settle();
    for (const name of ["bracket.svg", "bracket.pdf", "bracket.dxf", "bracket-drawing.json"]) {
      const expected = await visit.fetch(
        `/render.${name.split(".")[1]}?view=top&page=a4&scale=2:1`,
        BRACKET,
      );
      assert.equal((await visit.download(name)).toString("latin1"), expected);
    }
  },
);

scenario(
  "a PDF of a picture in px has its size and its layout",
  { at: "/?d=1500&center=100,120&hatch=6" },
  async (visit) => {
    await visit.settle();
    const box = (await visit.download("cube.pdf"))
      .toString("latin1")
      .match(/MediaBox ?\[(.*?)\]/)[1];
    assertNear(box.trim().split(" ").map(Number), [0, 0, 225, 225], 0.01); // 300 px are 225 points
    const query = new URLSearchParams(
      visit.network.requests.findLast((line) => line.includes(".pdf")).split("?")[1],
    );
    const { points } = JSON.parse(await visit.fetch(`/cube.json?unit=mm&${query}`));
    assertNear(
      points.flat().map((mm) => (mm * 96) / 25.4),
      (await visit.facts("points")).points,
      0.05,
    );
  },
);

scenario(
  "a dark theme colours the page and not the file",
  { dark: true },
  async (visit, { page }) => {
    const shown = await visit.picture();
    assert.equal(
      await page.$eval("body", (body) => getComputedStyle(body).backgroundColor),
      "rgb(13, 15, 19)",
    );
    assert.equal(shown, await visit.fetch("/cube.svg"));
    assert.equal((await visit.download("cube.svg")).toString(), shown);
    await visit.screenshot("dark");
    await visit.set("transparent", true);
    assert.equal(
      (await visit.download("cube.svg")).toString(),
      await visit.fetch("/cube.svg?background=none"),
    );
  },
);

scenario("a PNG of white paper is white", {}, async (visit, { page }) => {
  await visit.set("page", "a4");
  assert.deepEqual(await cornerOf(page, await visit.download("cube.png")), [255, 255, 255, 255]);
  await visit.set("background", "#ffeecc");
  assert.deepEqual(await cornerOf(page, await visit.download("cube.png")), [255, 238, 204, 255]);
  await visit.set("transparent", true);
  assert.equal((await cornerOf(page, await visit.download("cube.png")))[3], 0);
});

scenario("no download lacks the faces on show", {}, async (visit, { page }) => {
  await visit.set("faces", "shaded");
  assert.equal((await visit.download("cube.png")).toString("latin1"), await visit.picture());
  const offered = await page.$$eval("#downloads :enabled", (all) => all.map(({ value }) => value));
  assert.deepEqual(offered, ["png", "json"]);
  await visit.sees("#download-note", /Only a PNG can be shaded/);
  await visit.set("faces", "flat");
  const svg = (await visit.download("cube.svg")).toString();
  assert.equal(svg, await visit.picture());
  assert.match(svg, /class="fill"[^]*#8fb3e8/);
});

scenario(
  "a download has the latest angle, while an earlier one is still drawn",
  {},
  async (visit, { network }) => {
    await visit.settle();
    network.hold(/cube\.svg/);
    await visit.drag(100, 40);
    const { theta, phi } = await visit.options();
    await visit.click("#downloads [value=svg]");
    await until(() => network.held.length === 2, "the download");
    network.release();
    assert.equal(
      (await visit.saved("cube.svg")).toString(),
      await visit.fetch(`/cube.svg?theta=${theta}&phi=${phi}`),
    );
  },
);

scenario(
  "another file does not cancel a download",
  { at: "/?example=bracket.stl" },
  async (visit, { network }) => {
    await visit.settle();
    network.hold(/\.png/);
    await visit.click("#downloads [value=png]");
    await visit.choose({ "other.obj": TRIANGLE });
    await visit.sees("#file-facts", /1 triangle/);
    await visit.sees("#transfers", /Making bracket\.png/);
    network.release();
    assert.equal(
      (await visit.saved("bracket.png")).toString("latin1"),
      await visit.fetch("/render.png", BRACKET),
    );
  },
);

scenario("Copy gives the command exactly", {}, async (visit, { page, network }) => {
  const name = "<b>it's  two $(spaces).obj";
  await visit.drop({ [name]: TRIANGLE });
  await visit.sees("#file-facts", /triangle/);
  assert.equal(await visit.text("#file-name"), name);
  await visit.picture();
  const quoted = "<b>it'\\''s  two $(spaces)";
  const expected = `curl --fail --data-binary '@${quoted}.obj' '${network.origin}/render.svg' -o '${quoted}.svg'`;
  assert.equal(await copied(visit, page, "Copy command"), expected);
});

scenario("Copy link gives the address", { at: "/?theta=1" }, async (visit, { page, network }) => {
  assert.equal(await copied(visit, page, "Copy link"), `${network.origin}/?shape=cube&theta=1`);
});

scenario("a command that fails leaves the last drawing alone", {}, async (visit) => {
  await visit.choose({ "part.obj": TRIANGLE });
  await visit.sees("#file-facts", /triangle/);
  const drawing = await visit.picture();
  visit.write({ "part.obj": "f 1 2 3\n" });
  await assert.rejects(visit.run(), { code: 22 });
  assert.equal(fs.readFileSync(`${visit.folder}/part.svg`, "utf8"), drawing);
});
