// The JSON editor.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { assertNear } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");

const at = "/#json=";
const MESH =
  '"vertices": [[0,0,0], [1,0,0], [0,1,0], [0,0,1]],\n"faces": [[0,2,1], [0,1,3], [0,3,2], [1,2,3]]';

scenario("edited JSON survives a reload, and goes into a link", { at }, async (visit, { page }) => {
  const text = `{"name": "100% a+b & c's",\n${MESH}}`;
  await visit.set("json", text);
  const picture = await visit.picture();
  assert.equal(picture, await visit.fetch("/render.svg", text));
  const link = await page.evaluate(() => location.search + location.hash);
  await visit.set("source", "shape");
  await page.reload();
  await visit.set("source", "json");
  assert.equal(await visit.value("json"), text);
  await visit.open("/?shape=torus");
  await visit.open(`/${link}`);
  assert.equal(await visit.value("json"), text);
  assert.equal(await visit.picture(), picture);
});

scenario(
  "long JSON survives a reload, and its command reads a file",
  { at },
  async (visit, { page }) => {
    const vertices = Array.from({ length: 4000 }, (_, i) => [Math.cos(i), Math.sin(i), i / 999]);
    const text = JSON.stringify({ vertices, edges: [[0, 3999]] });
    assert.ok(text.length > 131072); // the longest argument that Linux takes
    await visit.set("json", text);
    await page.reload();
    assert.equal(await visit.value("json"), text);
    assert.match(await visit.command(), /^curl --fail --data-binary @mesh\.json /);
    assert.equal(await visit.isVisible("#share"), false);
    await visit.press("Save mesh.json");
    visit.write({ "mesh.json": await visit.saved("mesh.json") });
    await visit.picture();
  },
);

scenario("lines are numbered, and a fault is marked", { at }, async (visit, { page }) => {
  const markedLine = async () => {
    const [mark, gutter] = [await visit.box("#fault"), await visit.box("#gutter")];
    return (mark.y - gutter.y) / mark.height + 1;
  };
  await visit.set("json", `{\n${"\n".repeat(40)}"vertices": [[0,0,0],\n [1,,2]]\n}`);
  await visit.sees("#error", /line 43, column 5/);
  assert.deepEqual((await visit.text("#gutter")).split("\n").slice(-2), ["43", "44"]);
  await visit.press("Show me");
  await visit.settle();
  assertNear(await markedLine(), 43, 0.1);
  const [mark, editor] = [await visit.box("#fault"), await visit.box("#editor")];
  assert.ok(mark.top > editor.top && mark.bottom < editor.bottom);
  assert.equal(
    await page.$eval("#json", (area) => area.value.slice(area.selectionStart, -1)),
    ",2]]\n",
  );
  await visit.screenshot("json-fault");

  await visit.set("json", `{${MESH},\n"hiden": "dash"}`);
  await visit.sees("#error", /hiden/);
  assertNear(await markedLine(), 3, 0.1);
  await visit.press("Remove it");
  assert.equal(await visit.value("json"), `{${MESH}}`);
  assert.equal(await visit.isVisible("#fault"), false);
});

scenario("options in the JSON are the controls' own", { at }, async (visit) => {
  await visit.set("page", "custom");
  await visit.set("json", `{${MESH}, "page":"a4", "Hidden":"dash"}`);
  assert.match(await visit.picture(), /width="210mm" height="297mm"[^]*class="hidden"/);
  assert.deepEqual([await visit.value("page"), await visit.value("hidden")], ["a4", "dash"]);

  await visit.set("hidden", "remove");
  await visit.set("page", "a3");
  assert.equal(await visit.value("json"), `{${MESH}, "page":"a3", "Hidden":"remove"}`);
  assert.deepEqual(await visit.options(), {});

  await visit.set("json", `{"width": 123, "projection": "perspective", ${MESH}, "spin": 4}`);
  assert.match(await visit.picture(), /width="123" height="123"/);
  assert.equal(await visit.value("width-number"), "123");
  await visit.set("view", "iso");
  assert.equal(
    JSON.parse(await visit.download("mesh-drawing.json")).camera.projection,
    "perspective",
  );
});

scenario("a dropped JSON mesh opens in the editor", {}, async (visit) => {
  const house = fs.readFileSync("docs/examples/mesh.json", "utf8");
  await visit.drop({ "house.json": house });
  await visit.sees("#command", /house/);
  assert.equal(await visit.picture(), await visit.fetch("/render.svg", house));
  assert.equal(await visit.value("hidden"), "dash");
});
