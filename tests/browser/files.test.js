// Files, uploads and stored models.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { BRACKET, TRIANGLE, boxes } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");
const { until } = require("./support/until.js");

/** Works the page without running its command, which would send the file too. */
async function useBracket(visit) {
  await visit.choose({ "bracket.stl": BRACKET });
  await visit.sees("#file-facts", /0\.2 MB · 3,794 triangles/);
  await visit.drag(40, 10);
  await visit.set("view", "iso");
  const expected = await visit.fetch("/render.svg?view=iso", BRACKET);
  assert.equal(await visit.shown(), expected);
  assert.equal((await visit.download("bracket.svg")).toString(), expected);
}

scenario(
  "a file is sent once, and again after a restart",
  {},
  async (visit, { network, server }) => {
    await useBracket(visit);
    assert.equal(network.count(/^POST/), 1);
    await server.stop();
    await server.start();
    await visit.set("view", "top");
    assert.equal(await visit.shown(), await visit.fetch("/render.svg?view=top", BRACKET));
    assert.equal(network.count(/^POST/), 2);
  },
);

for (const [room, WIREFRAME_MAX_UPLOADS] of [
  ["no", "0"],
  ["too little", "16K"],
])
  scenario(
    `a server with ${room} room for uploads draws all the same`,
    { settings: { WIREFRAME_MAX_UPLOADS } },
    async (visit, { network }) => {
      await useBracket(visit);
      assert.equal(network.count(/^POST \/uploads/), 1);
      assert.ok(network.count(/^POST \/render\.svg/) > 1);
    },
  );

scenario("several files in one drop, whatever their names", {}, async (visit) => {
  const files = {
    'a;b,"c".obj': boxes(["a"]),
    "it's  $(x).obj": boxes(["b"], 3),
    "README.txt": "Hello",
  };
  await visit.drop(files);
  await visit.sees("#file-facts", /24 triangles/);
  assert.equal(await visit.text("#file-name"), Object.keys(files).join(", "));
  await visit.picture();
});

scenario("a glTF asks for its buffer", {}, async (visit) => {
  const gltf = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "sail.bin", byteLength: 36 }],
  });
  await visit.choose({ "sail.gltf": gltf });
  await visit.sees("#error", /'sail\.bin' is missing; choose both files together/);
  await visit.choose({
    "sail.bin": new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 1]),
    "sail.gltf": gltf,
  });
  await visit.sees("#file-facts", /1 triangle\b/);
  await visit.picture();
});

scenario(
  "a file that has changed on disk is asked for again",
  { settings: { WIREFRAME_MAX_UPLOADS: "0" } },
  async (visit) => {
    await visit.choose({ "part.obj": TRIANGLE });
    await visit.sees("#file-facts", /triangle/);
    await visit.set("view", "top");
    await visit.settle();
    fs.rmSync(`${visit.folder}/part.obj`);
    await visit.set("hidden", "dash");
    await visit.sees("#error", /part\.obj has changed/);
    await visit.choose({ "part.obj": boxes(["a"]) });
    await visit.sees("#file-facts", /12 triangles/);
    assert.deepEqual(await visit.options(), { view: "top", hidden: "dash" });
  },
);

scenario(
  "an upload shows its progress, and the command is already its own",
  {},
  async (visit, { network }) => {
    await visit.choose({ "first.obj": TRIANGLE });
    await visit.sees("#file-facts", /triangle/);
    network.hold(/^POST/);
    await visit.choose({ "large.stl": Buffer.concat([BRACKET, Buffer.alloc(40e6, 0xff)]) });
    await visit.sees("#progress", /Uploading .* of 40\.2 MB/);
    assert.match(await visit.command(), /@large\.stl .* -o large\.svg$/);
    await visit.screenshot("uploading");
  },
);

const folder = { WIREFRAME_MODELS: "docs/examples" };

scenario(
  "stored models are offered if the server lists them",
  { settings: { ...folder, WIREFRAME_LIST_MODELS: "true" } },
  async (visit) => {
    await visit.sees("#stored-tab", /Stored/);
    await visit.set("source", "model");
    await visit.set("model", "bracket.stl");
    assert.equal(await visit.picture(), await visit.fetch("/models/bracket.stl.svg"));
    await visit.hasAddress({ model: "bracket.stl" });
  },
);

scenario(
  "unlisted models are not offered, but a link draws one",
  { settings: folder },
  async (visit, { network }) => {
    await until(() => network.count(/^GET \/models\/$/), "the question");
    await visit.picture();
    assert.equal(await visit.isVisible("#stored-tab"), false);
    await visit.open("/?model=bracket.stl&view=top");
    assert.equal(await visit.picture(), await visit.fetch("/models/bracket.stl.svg?view=top"));
  },
);

scenario("another model may be chosen while a picture is decoded", {}, async (visit, { page }) => {
  await visit.settle();
  await page.evaluate(() => {
    const { decode } = HTMLImageElement.prototype;
    HTMLImageElement.prototype.decode = async function () {
      HTMLImageElement.prototype.decode = decode;
      await decode.call(this);
      document.querySelector("#gallery [value=part]").click();
      // Chromium does this too, but only if the timing is just so.
      if (!this.src) await new Promise(() => {});
    };
  });
  await visit.set("hidden", "dash");
  await visit.sees("#file-facts", /3,794 triangles/);
  assert.equal(await visit.shown(), await visit.fetch("/render.svg?outline_width=2", BRACKET));
});
