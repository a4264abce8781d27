// Outages, refusals and the token.
const assert = require("node:assert/strict");
const { BRACKET, TRIANGLE } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");
const { until } = require("./support/until.js");

scenario(
  "in an outage the old model goes, and Retry draws the new one",
  { at: "/?example=bracket.stl" },
  async (visit, { page, server }) => {
    await visit.settle();
    await server.stop();
    await visit.choose({ "new.obj": TRIANGLE });
    await visit.sees("#error", /cannot be reached/);
    assert.equal(await page.$("#picture[src]"), null);
    await visit.click("#downloads [value=svg]");
    await visit.sees("#transfers", /new\.svg was not saved.*cannot be reached/);
    await visit.screenshot("outage");

    await server.start();
    const expected = await visit.fetch("/render.svg", TRIANGLE);
    await visit.press("Retry", "#transfers");
    assert.equal((await visit.saved("new.svg")).toString(), expected);
    assert.equal(await visit.text("#transfers"), "");
    await visit.press("Retry", "#error");
    assert.equal(await visit.picture(), expected);
  },
);

scenario(
  "a request that hangs can be cancelled, or times out",
  {},
  async (visit, { page, network }) => {
    await visit.settle();
    network.hold(/cube/);
    await visit.set("hidden", "dash");
    await visit.press("Cancel", "#progress");
    await visit.sees("#error", /Cancelled/);
    await visit.click("#downloads [value=pdf]");
    await visit.press("Cancel", "#transfers");
    await until(async () => (await visit.text("#transfers")) === "", "the notice to go");

    await page.evaluate(() => {
      const wait = setTimeout;
      window.setTimeout = (action, time) => wait(action, time === 60_000 ? 100 : time);
    });
    await visit.press("Retry");
    await visit.sees("#error", /has not answered for 60 seconds/);
    network.release();
    await visit.press("Retry");
    assert.match(await visit.picture(), /class="hidden"/);
  },
);

const limits = {
  WIREFRAME_MAX_BODY: "2000000",
  WIREFRAME_MAX_TRIANGLES: "2000",
  WIREFRAME_MAX_PIXELS: "100000",
};

scenario("messages are in the page's words", { settings: limits }, async (visit, { page }) => {
  const says = async (pattern) =>
    assert.doesNotMatch(await visit.sees("#error", pattern), /curl|max-|bytes|\w=|--|POST/);
  for (const [name, content, pattern] of [
    ["empty.stl", "", /empty\.stl: it is empty/],
    ["note.stl", "<b>hello", /note\.stl: it is in no known format.*<b>hello/],
    ["broken.obj", TRIANGLE.replace("3", "9"), /broken\.obj: line 4/],
    ["fine.stl", BRACKET, /more than 2,000 triangles\. Try a simpler model/],
    ["large.stl", Buffer.alloc(2.5e6), /large\.stl \(2\.5 MB\) is too large.* 2 MB/],
  ]) {
    await visit.choose({ [name]: content });
    await says(pattern);
  }
  assert.equal(await page.$("b"), null);
  await visit.screenshot("error");

  await visit.set("source", "shape");
  await visit.set("faces", "shaded");
  await says(/100,000 pixels\. Choose a smaller Size/);
  await visit.set("faces", "none");
  await visit.set("stroke_width", "-1");
  await says(/^Line width must be/);
  await visit.press("Reset Line width");
  await visit.picture();
  await visit.open("/?views=auto&title=日本");
  await says(/the lettering has no '日'; change '日本'/);
});

const token = "correct-horse-battery-staple";
const guarded = { settings: { WIREFRAME_TOKEN: token } };

async function enter(visit, page, text) {
  await visit.sees("#token-dialog", /needs a token/);
  await page.keyboard.type(`${text}\n`);
}

scenario("a wrong token is refused, also after a reload", guarded, async (visit, { page }) => {
  visit.token = token;
  for (let round = 0; round < 2; round++) {
    await enter(visit, page, "wrong");
    await visit.sees("#token-dialog", /not accepted/);
    assert.equal(await page.$("#picture[src]"), null);
    await visit.screenshot("token");
    await enter(visit, page, token);
    assert.equal(await visit.picture(), await visit.fetch("/cube.svg"));
    const kept = await page.evaluate(() =>
      JSON.stringify([location, history.state, sessionStorage, localStorage]),
    );
    assert.ok(!(kept + (await page.content())).includes(token));
    await page.reload();
  }
});

scenario(
  "the token's dialog reopens, and a download goes on after it",
  guarded,
  async (visit, { page }) => {
    visit.token = token;
    await visit.press("Cancel", "#token-dialog");
    await visit.press("Enter the token");
    await visit.press("Cancel", "#token-dialog");
    await visit.click("#downloads [value=dxf]");
    await enter(visit, page, token);
    assert.match((await visit.saved("cube.dxf")).toString(), /ENTITIES/);
    await visit.picture();

    assert.equal(await visit.isVisible("#openapi-link, #picture-link"), false);
    await visit.press("OpenAPI");
    assert.match(JSON.parse(await visit.saved("openapi.json")).openapi, /^3\.1/);
    await visit.press("Token");
    await visit.sees("#token-dialog", /needs a token/);
  },
);
