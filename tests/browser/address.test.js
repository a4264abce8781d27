// The state in the address: links, reload and Back.
const assert = require("node:assert/strict");
const { BRACKET } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");

scenario(
  "a link sets the picture and the controls",
  { at: "/?shape=torus&Hidden=DASH&eye=20,1,45deg" },
  async (visit) => {
    assert.equal(await visit.picture(), await visit.fetch("/torus.svg?hidden=dash&eye=20,1,45deg"));
    assert.equal(await visit.value("hidden"), "dash");
    await visit.set("theta", "2");
    assert.deepEqual(await visit.numbers(), { rho: 20, theta: 2, phi: 0.785, d: 1000 });
    await visit.picture();
  },
);

scenario(
  "reload, Back and Forward restore it, and a drag is one step",
  {},
  async (visit, { page }) => {
    const first = await visit.picture();
    await visit.set("hidden", "dash");
    await visit.hasAddress({ shape: "cube", hidden: "dash" });
    const dashed = await visit.picture();
    await visit.drag(80, 30);
    const turned = await visit.picture();
    await visit.hasAddress({ shape: "cube", ...(await visit.options()) });
    await page.reload();
    assert.equal(await visit.picture(), turned);

    await page.evaluate(() => history.back());
    await visit.sees("#command", /\?hidden=dash'/);
    assert.equal(await visit.picture(), dashed);
    await page.evaluate(() => history.back());
    await visit.sees("#command", /cube\.svg'/);
    assert.equal(await visit.picture(), first);
    assert.equal(await visit.value("hidden"), "show");
    await page.evaluate(() => history.forward());
    await visit.sees("#command", /\?hidden=dash'/);
  },
);

scenario(
  "an option with no control is listed, and can be removed",
  { at: "/?marks=1,1,1:A&veiw=iso" },
  async (visit) => {
    await visit.sees("#error", /unknown option 'veiw'; did you mean 'view'/);
    await visit.press("Remove it");
    assert.match(await visit.picture(), />A</);
    await visit.sees("#others", /marks=1,1,1:A/);
    await visit.press("Remove marks");
    assert.equal(await visit.picture(), await visit.fetch("/cube.svg"));
  },
);

scenario(
  "a mesh in the query opens in the editor",
  { at: "/?vertices=0,0,0;1,1,1&edges=0,1" },
  async (visit) => {
    assert.equal(
      await visit.picture(),
      await visit.fetch("/render.svg?vertices=0,0,0;1,1,1&edges=0,1"),
    );
    assert.equal(await visit.value("source"), "json");
  },
);

scenario("text in the address stays text", {}, async (visit, { page, network }) => {
  const markup = "<img src=x><b>'$(a)";
  for (const name of [
    "shape",
    "model",
    "example",
    "file",
    "view",
    "stroke",
    "section",
    "slices",
    "light",
    "theta",
    markup,
  ]) {
    await visit.open(`/?${new URLSearchParams({ [name]: markup })}`);
    await visit.sees("#error", /<img src=x>/);
    assert.equal(await page.$("b, img:not(#picture)"), null);
  }
  await visit.open("/?model=../cube");
  await visit.sees("#error", /no model called/);
  assert.equal(network.count(/^GET \/(x|cube\.svg)$/), 1); // the first page's
});

scenario(
  "a file outlasts a reload, and a link to it asks for it",
  {},
  async (visit, { page, network }) => {
    await visit.choose({ "bracket.stl": BRACKET });
    await visit.sees("#file-facts", /triangles/);
    await visit.set("view", "top");
    const top = await visit.picture();
    await visit.hasAddress({ file: "bracket.stl", view: "top" });
    await page.reload();
    assert.equal(await visit.picture(), top);
    assert.equal(network.count(/^POST \/uploads/), 1);

    await visit.open("/?view=top&file=bracket.stl");
    await visit.sees("#error", /Choose bracket\.stl to go on/);
    await visit.choose({ "bracket.stl": BRACKET });
    await visit.sees("#file-facts", /triangles/);
    assert.equal(await visit.picture(), top);
  },
);

scenario("it works under a proxy's prefix", {}, async (visit, { network }) => {
  await visit.settle();
  network.prefix = "/draw";
  await visit.open("/draw/?example=bracket.stl");
  assert.equal(await visit.shown(), await visit.fetch("/render.svg", BRACKET));
  assert.ok(network.count(/^GET \/draw\/uploads\//) > 0);
});

scenario("a link with the camera of a JSON answer can be turned", {}, async (visit) => {
  const { camera } = JSON.parse(await visit.fetch("/cube.json?eye=9,2,1&d=fit"));
  const query = new URLSearchParams({ camera: JSON.stringify(camera) });
  await visit.open(`/?${query}`);
  assert.equal(await visit.picture(), await visit.fetch(`/cube.svg?${query}`));
  await visit.drag(30, 0);
  await visit.picture();
  assert.ok((await visit.numbers()).theta < 2);
});
